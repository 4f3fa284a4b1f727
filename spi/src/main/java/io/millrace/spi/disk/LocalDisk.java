package io.millrace.spi.disk;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

final class LocalDisk implements Disk {
    // POSIX drops a process's lock when any of its descriptors for the file closes, so never open one twice.
    private static final Set<Path> LOCKED = ConcurrentHashMap.newKeySet();

    @Override
    public DiskFile open(Path file, Mode mode) throws IOException {
        return new LocalFile(
                file,
                switch (mode) {
                    case EXISTING -> FileChannel.open(file, READ, WRITE);
                    case CREATE -> FileChannel.open(file, READ, WRITE, CREATE);
                    case UNCACHED -> openUncached(file);
                });
    }

    private static FileChannel openUncached(Path file) throws IOException {
        try {
            if (BLOCK_BYTES % Files.getFileStore(file.resolveSibling("")).getBlockSize() == 0) {
                // By name, since the option is not in every runtime and newer compilers warn of it.
                Object direct = Class.forName("com.sun.nio.file.ExtendedOpenOption")
                        .getField("DIRECT")
                        .get(null);
                return FileChannel.open(file, READ, WRITE, CREATE, (OpenOption) direct);
            }
        } catch (IOException | UnsupportedOperationException | ReflectiveOperationException noDirectIo) {
            // Some file systems lack it. Any other cause shows again below.
        }
        return FileChannel.open(file, READ, WRITE, CREATE);
    }

    @Override
    public boolean exists(Path path) {
        return Files.exists(path);
    }

    @Override
    public List<Path> list(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        }
    }

    @Override
    public void createFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectory(folder);
        }
    }

    @Override
    public void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void delete(Path path) throws IOException {
        Files.deleteIfExists(path);
    }

    @Override
    public void syncFolder(Path folder) throws IOException {
        try (DiskFile opened = new LocalFile(folder, FileChannel.open(folder, READ))) {
            opened.sync();
        }
    }

    @Override
    public Optional<Closeable> tryLock(Path file) throws IOException {
        Path identity = file.resolveSibling("").toRealPath().resolve(file.getFileName());
        if (!LOCKED.add(identity)) {
            return Optional.empty();
        }
        boolean held = false;
        try {
            FileChannel channel = FileChannel.open(file, WRITE, CREATE);
            held = channel.tryLock() != null;
            if (!held) {
                channel.close();
                return Optional.empty();
            }
            return Optional.of(() -> {
                channel.close();
                LOCKED.remove(identity);
            });
        } finally {
            if (!held) {
                LOCKED.remove(identity);
            }
        }
    }

    @Override
    public Space space(Path path) throws IOException {
        FileStore volume = Files.getFileStore(path);
        return new Space(volume.getTotalSpace(), volume.getUsableSpace());
    }
}
