package io.millrace.spi.disk;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A file system. Thread-safe; every call may block. Creating, renaming or deleting an entry survives a power cut only
 * after {@link #syncFolder} of the folder that holds it. A missing path gives a {@code NoSuchFileException}.
 */
public interface Disk {
    /** The position, length and memory address of every write in {@link Mode#UNCACHED} are multiples of this. */
    int BLOCK_BYTES = 4096;

    /** How a file is opened. */
    enum Mode {
        /** Reads and writes a file that exists. */
        EXISTING,
        /** Reads and writes, creating an empty file if there is none. */
        CREATE,
        /** As {@link #CREATE}, for whole blocks that will not be read soon: skips the page cache where possible. */
        UNCACHED
    }

    /** The machine's own file system. */
    static Disk local() {
        return new LocalDisk();
    }

    DiskFile open(Path file, Mode mode) throws IOException;

    boolean exists(Path path);

    /** The entries of a folder, sorted by name. */
    List<Path> list(Path folder) throws IOException;

    /** Creates one folder in an existing parent, unless it is there already. */
    void createFolder(Path folder) throws IOException;

    /** Renames a file within its folder in one step, replacing any file of the new name. */
    void rename(Path from, Path to) throws IOException;

    /** Deletes a file or an empty folder, if it exists. */
    void delete(Path path) throws IOException;

    void syncFolder(Path folder) throws IOException;

    /** Creates the file if needed and locks it until the result is closed; empty if someone else holds it. */
    Optional<Closeable> tryLock(Path file) throws IOException;

    /** The size of the volume that holds a path, and what is left of it. */
    Space space(Path path) throws IOException;

    /** A volume's capacity. */
    record Space(long totalBytes, long usableBytes) {}

    /** Creates a folder and its missing parents, durably. */
    default void createFoldersDurably(Path folder) throws IOException {
        Path parent = folder.toAbsolutePath().getParent();
        if (parent == null) {
            return;
        }
        // The deepest folder that exists is synced too: an earlier process may have died just after creating it.
        if (!exists(folder)) {
            createFoldersDurably(parent);
        }
        createFolder(folder);
        syncFolder(parent);
    }

    /** The whole of a file that fits in memory. */
    default ByteBuffer readAll(Path file) throws IOException {
        try (DiskFile opened = open(file, Mode.EXISTING)) {
            ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(opened.size()));
            opened.read(bytes, 0);
            return bytes.flip();
        }
    }

    /** Replaces a file durably: after a crash it holds the old contents or the new, complete. */
    default void replaceDurably(Path file, ByteBuffer contents) throws IOException {
        Path draft = file.resolveSibling(file.getFileName() + ".new");
        try (DiskFile opened = open(draft, Mode.CREATE)) {
            opened.truncate(0);
            opened.write(contents, 0);
            opened.sync();
        }
        rename(draft, file);
        syncFolder(file.toAbsolutePath().resolveSibling(""));
    }
}
