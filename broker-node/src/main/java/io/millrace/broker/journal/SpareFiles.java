package io.millrace.broker.journal;

import io.millrace.broker.runtime.Chore;
import io.millrace.broker.runtime.DiskHealth;
import io.millrace.broker.runtime.Worker;
import io.millrace.spi.disk.Disk;
import io.millrace.spi.disk.DiskFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Keeps files ready that are already written from end to end, because syncing an overwrite needs no change to the file
 * system's own records. It recycles files that a checkpoint has freed, on its worker.
 */
final class SpareFiles implements AutoCloseable {
    private static final int WANTED = 2;

    private final Disk disk;
    private final Path folder;
    private final JournalSettings settings;
    private final Worker worker;
    private final Chore replenish;
    private final Queue<JournalFile> ready = new ConcurrentLinkedQueue<>();
    // Outlives a failed attempt: replay stops at an unused file, so no generation may be skipped.
    private final List<JournalFile> renamed = new ArrayList<>();
    private long lastGeneration;
    private volatile long freeBelowGeneration;

    SpareFiles(
            Disk disk, Path folder, JournalSettings settings, long lastGeneration, Worker worker, DiskHealth health) {
        this.disk = disk;
        this.folder = folder;
        this.settings = settings;
        this.lastGeneration = lastGeneration;
        this.worker = worker;
        this.replenish = new Chore(worker, () -> health.attempt("spare journal files", this::replenish));
    }

    /** The next file, if one is ready. Safe on any thread. */
    @Nullable
    JournalFile peek() {
        return ready.peek();
    }

    /** Gives up the file that {@link #peek} showed. */
    void take() {
        ready.remove();
        if (ready.size() < WANTED) {
            replenish.request();
        }
    }

    void freeBelow(long generation) {
        freeBelowGeneration = generation;
        replenish.request();
    }

    private void replenish() throws IOException {
        recycle();
        while (ready.size() < WANTED) {
            // A failure leaves the generation unused, so that the next attempt completes the same file.
            JournalFile spare = JournalFile.in(folder, lastGeneration + 1);
            fillWithZeros(spare.path());
            disk.syncFolder(folder);
            lastGeneration++;
            ready.add(spare);
        }
    }

    private void recycle() throws IOException {
        for (JournalFile old : JournalFile.list(disk, folder)) {
            if (old.generation() >= freeBelowGeneration) {
                break;
            }
            if (isWorthKeeping(old, ready.size() + renamed.size())) {
                JournalFile spare = JournalFile.in(folder, lastGeneration + 1);
                disk.rename(old.path(), spare.path());
                lastGeneration++;
                renamed.add(spare);
            } else {
                disk.delete(old.path());
            }
        }
        if (!renamed.isEmpty()) {
            disk.syncFolder(folder);
            ready.addAll(renamed);
            renamed.clear();
        }
    }

    private boolean isWorthKeeping(JournalFile old, int spareCount) throws IOException {
        try (DiskFile file = disk.open(old.path(), Disk.Mode.EXISTING)) {
            return file.size() >= settings.fileBytes() && spareCount < settings.maxBytes() / 2 / settings.fileBytes();
        }
    }

    private void fillWithZeros(Path path) throws IOException {
        try (DiskFile file = disk.open(path, settings.fileMode());
                var zeros = new BlockBuffer(settings.frameBytes() / 2)) {
            int step = zeros.bytes().capacity();
            zeros.zero(0, step);
            for (long at = 0; at < settings.fileBytes(); at += step) {
                file.write(zeros.bytes().clear(), at);
            }
            file.sync();
        }
    }

    @Override
    public void close() {
        worker.close();
    }
}
