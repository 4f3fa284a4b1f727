package io.millrace.broker.log.segment;

import io.millrace.spi.disk.Disk;
import io.millrace.spi.disk.DiskFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Opens files on demand and keeps the most recently used ones open, so that idle partitions hold none. Thread-safe. */
final class OpenFiles {
    private final Disk disk;
    private final int capacity;
    private final Map<Path, FileLease> byLastUse = new LinkedHashMap<>(16, 0.75f, true);
    private volatile long deletions; // Written under the lock.

    OpenFiles(Disk disk, int capacity) {
        this.disk = disk;
        this.capacity = capacity;
    }

    /** The file stays open, even if it is evicted or deleted, until the lease is closed. */
    FileLease lease(Path path, Disk.Mode mode) throws IOException {
        FileLease cached = leaseCached(path);
        if (cached != null) {
            return cached;
        }
        // Opening and closing can be slow, so neither happens under the lock.
        long deletionsBefore = deletions;
        DiskFile file = disk.open(path, mode);
        var opened = new FileLease(file);
        cache(path, opened.share(), deletionsBefore).forEach(FileLease::close);
        return opened;
    }

    private synchronized @Nullable FileLease leaseCached(Path path) {
        FileLease cached = byLastUse.get(path);
        return cached == null ? null : cached.share();
    }

    /** Returns what no longer belongs in the cache. */
    private synchronized List<FileLease> cache(Path path, FileLease opened, long deletionsBefore) {
        if (deletions != deletionsBefore) {
            return List.of(opened); // It may be the deleted file, whose space would then never be freed.
        }
        FileLease replaced = byLastUse.put(path, opened);
        if (replaced != null) {
            return List.of(replaced);
        }
        if (byLastUse.size() <= capacity) {
            return List.of();
        }
        var oldestFirst = byLastUse.values().iterator();
        FileLease oldest = oldestFirst.next();
        oldestFirst.remove();
        return List.of(oldest);
    }

    void delete(Path path) throws IOException {
        disk.delete(path);
        FileLease cached;
        synchronized (this) {
            deletions = deletions + 1;
            cached = byLastUse.remove(path);
        }
        if (cached != null) {
            cached.close();
        }
    }

    void closeAll() {
        List<FileLease> cached;
        synchronized (this) {
            cached = new ArrayList<>(byLastUse.values());
            byLastUse.clear();
        }
        cached.forEach(FileLease::close);
    }
}
