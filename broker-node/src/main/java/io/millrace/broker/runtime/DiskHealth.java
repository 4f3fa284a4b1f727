package io.millrace.broker.runtime;

import io.millrace.core.OneLine;
import java.io.IOException;
import java.io.SyncFailedException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides what a disk fault means. A failed write can be repeated, since its bytes are still in memory, so new records
 * are refused only until it succeeds. After a failed sync nobody knows what the disk holds, so the node stops.
 */
public final class DiskHealth {
    private static final Logger LOG = LoggerFactory.getLogger(DiskHealth.class);

    /** Work on the disk that can be repeated after a failure. */
    public interface Work {
        void run() throws IOException;
    }

    private final Path folder;
    private final Outage outage;
    private final Map<String, String> troubleByJob = new LinkedHashMap<>(); // Guarded by this.
    private volatile @Nullable String trouble;

    public DiskHealth(Path folder, Outage outage) {
        this.folder = folder;
        this.outage = outage;
    }

    /** Why new records are refused, or null while all is well. */
    public @Nullable String trouble() {
        return outage.isDeclared() ? "it is stopping after a fault" : trouble;
    }

    /** Returns whether the work succeeded. If not, the caller must attempt the same job again later. */
    public boolean attempt(String job, Work work) {
        if (outage.isDeclared()) {
            return false;
        }
        try {
            work.run();
        } catch (SyncFailedException e) {
            outage.onFailedSync(e);
            return false;
        } catch (IOException e) {
            fail(job, OneLine.describe(e));
            return false;
        }
        if (trouble != null) {
            recover(job);
        }
        return true;
    }

    private synchronized void fail(String job, String cause) {
        if (troubleByJob.isEmpty()) {
            LOG.error("Cannot write to {}: {}. New records are refused until that is fixed.", folder, cause);
        }
        troubleByJob.put(job, cause);
        trouble = cause;
    }

    private synchronized void recover(String job) {
        if (troubleByJob.remove(job) != null && troubleByJob.isEmpty()) {
            LOG.info("{} can be written again.", folder);
            trouble = null;
        }
    }
}
