package io.millrace.broker.cleanup.compaction;

import io.millrace.spi.disk.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The spill files of one compaction, all of which are deleted when it ends. For one thread. */
final class SpillFolder implements Closeable {
    private static final String SUFFIX = ".spill";

    private final Disk disk;
    private final Path folder;
    private final Set<SpillFile> open = new HashSet<>();
    private int created;

    SpillFolder(Disk disk, Path folder) {
        this.disk = disk;
        this.folder = folder;
    }

    /** Deletes what a crash left. */
    static void clear(Disk disk, Path folder) throws IOException {
        for (Path file : disk.exists(folder) ? disk.list(folder) : List.<Path>of()) {
            if (file.toString().endsWith(SUFFIX)) {
                disk.delete(file);
            }
        }
    }

    SpillFile create() throws IOException {
        if (created == 0) {
            disk.createFolder(folder);
        }
        var file = new SpillFile(disk, folder.resolve(created++ + SUFFIX), open::remove);
        open.add(file);
        return file;
    }

    @Override
    public void close() throws IOException {
        for (SpillFile file : List.copyOf(open)) {
            file.close();
        }
    }
}
