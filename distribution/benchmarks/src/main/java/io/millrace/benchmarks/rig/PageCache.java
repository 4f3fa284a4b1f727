package io.millrace.benchmarks.rig;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** Puts the kernel's page cache in the same state for both sides. */
final class PageCache {
    private static final int PIECE_BYTES = 1 << 20;

    private PageCache() {}

    /** Syncs the whole file system that holds a folder. */
    static void writeBack(Path folder) throws IOException, InterruptedException {
        Process sync =
                new ProcessBuilder("sync", "-f", folder.toString()).inheritIO().start();
        if (sync.waitFor() != 0) {
            throw new IOException("Could not sync the file system of " + folder);
        }
    }

    /**
     * Fills and frees this much of the cache. A virtual machine may hand free memory back to its host, and the next
     * touch of such a page costs several times the usual, which would be charged to whichever broker came by it.
     */
    static void touch(Path folder, long bytes) throws IOException {
        ByteBuffer piece = ByteBuffer.allocateDirect(PIECE_BYTES);
        try (FileChannel file = FileChannel.open(folder.resolve("touch"), CREATE_NEW, WRITE, DELETE_ON_CLOSE)) {
            for (long written = 0; written < bytes; ) {
                written += file.write(piece.clear());
            }
        }
    }
}
