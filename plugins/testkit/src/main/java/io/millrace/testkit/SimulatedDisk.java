package io.millrace.testkit;

import io.millrace.spi.disk.Disk;
import io.millrace.spi.disk.DiskFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.SyncFailedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A disk in memory that can lose power, fill up and fail a sync. The same seed and calls give the same results. At
 * first only the root folder exists. Guarded by its own monitor.
 */
public final class SimulatedDisk implements Disk {
    private static final long UNLIMITED_BYTES = 1L << 50;

    private final RandomGenerator random;
    private final Faults faults;
    private final FolderInode root = new FolderInode();
    private final Set<SimulatedFile> openFiles = new HashSet<>();
    private final Map<Inode, Object> lockHolders = new HashMap<>();
    private long capacityBytes = UNLIMITED_BYTES;

    public SimulatedDisk(long seed) {
        random = new SplittableRandom(seed);
        faults = new Faults(random);
    }

    /**
     * As {@link #kill}, and of what was not synced only a random part survives: any subset of 512-byte sectors, any
     * size that a file passed through, any subset of creations, renames and deletions. At times that is everything,
     * and at times nothing.
     */
    public synchronized void powerCut() {
        kill();
        root.losePower(Inode.Survival.draw(random));
    }

    /**
     * As kill -9: open files die, locks are released, and what was written stays, no more durable than it was. The
     * disk works again, and a crash or sync failure that is still to come is called off.
     */
    public synchronized void kill() {
        openFiles.clear();
        lockHolders.clear();
        faults.clear();
    }

    /**
     * Lets so many more operations succeed. The next is applied in part, whole or not at all, and it and every later
     * call throws an {@code IOException} until {@link #powerCut} or {@link #kill}.
     */
    public synchronized void crashAfter(int operations) {
        faults.crashAfter(operations);
    }

    /** How many writes, truncations, syncs, creations, renames, deletions and folder syncs were ever begun. */
    public synchronized int operationCount() {
        return faults.operationCount();
    }

    public synchronized boolean hasCrashed() {
        return faults.hasCrashed();
    }

    /**
     * Lets so many more syncs, of files or folders, succeed, and fails the next with a {@code SyncFailedException}.
     * As on Linux, a file's unsynced data stays readable, but is never durable unless written again, and later syncs
     * succeed.
     */
    public synchronized void failSyncAfter(int syncs) {
        faults.failSyncAfter(syncs);
    }

    /** A write that would take {@link #usedBytes} past this is made in part and then fails. Overwrites succeed. */
    public synchronized void setCapacity(long bytes) {
        capacityBytes = bytes;
    }

    /** The sizes of all files, added up. */
    public synchronized long usedBytes() {
        return root.usedBytes();
    }

    public synchronized int openFileCount() {
        return openFiles.size();
    }

    @Override
    public synchronized DiskFile open(Path file, Mode mode) throws IOException {
        var opened = new SimulatedFile(this, faults, file, fileAt(file, mode), mode);
        openFiles.add(opened);
        return opened;
    }

    @Override
    public synchronized boolean exists(Path path) {
        return find(path) != null;
    }

    @Override
    public synchronized List<Path> list(Path folder) throws IOException {
        return folderAt(folder).names().stream().map(folder::resolve).toList();
    }

    @Override
    public synchronized void createFolder(Path folder) throws IOException {
        Inode existing = find(folder);
        if (existing instanceof FileInode) {
            throw new FileAlreadyExistsException(folder.toString());
        }
        faults.checkRunning();
        if (existing == null) {
            setEntry(folder, new FolderInode());
        }
    }

    @Override
    public synchronized void rename(Path from, Path to) throws IOException {
        FolderInode parent = parentOf(from);
        if (!parent.equals(parentOf(to))) {
            throw new IllegalArgumentException("%s and %s are in different folders".formatted(from, to));
        }
        inodeAt(from);
        faults.performAtomically(() -> parent.rename(nameOf(from), nameOf(to)));
    }

    @Override
    public synchronized void delete(Path path) throws IOException {
        faults.checkRunning();
        Inode existing = find(path);
        if (existing instanceof FolderInode folder && !folder.names().isEmpty()) {
            throw new DirectoryNotEmptyException(path.toString());
        }
        if (existing != null) {
            setEntry(path, null);
        }
    }

    @Override
    public synchronized void syncFolder(Path folder) throws IOException {
        FolderInode inode = folderAt(folder);
        if (!faults.allowSync()) {
            throw new SyncFailedException("cannot sync %s: Input/output error".formatted(folder));
        }
        inode.sync();
    }

    @Override
    public synchronized Optional<Closeable> tryLock(Path file) throws IOException {
        FileInode inode = fileAt(file, Mode.CREATE);
        Object holder = new Object();
        if (lockHolders.putIfAbsent(inode, holder) != null) {
            return Optional.empty();
        }
        return Optional.of(() -> unlock(inode, holder));
    }

    @Override
    public synchronized Space space(Path path) throws IOException {
        inodeAt(path);
        return new Space(capacityBytes, Math.max(0, capacityBytes - usedBytes()));
    }

    /** Adds up the files only if the disk can fill at all. */
    synchronized long freeBytes() {
        return capacityBytes >= UNLIMITED_BYTES ? capacityBytes : Math.max(0, capacityBytes - usedBytes());
    }

    synchronized boolean isOpen(SimulatedFile file) {
        return openFiles.contains(file);
    }

    synchronized void release(SimulatedFile file) {
        openFiles.remove(file);
    }

    private synchronized void unlock(FileInode inode, Object holder) {
        lockHolders.remove(inode, holder);
    }

    private void setEntry(Path path, @Nullable Inode inode) throws IOException {
        FolderInode parent = parentOf(path);
        faults.performAtomically(() -> parent.set(nameOf(path), inode));
    }

    private FileInode fileAt(Path file, Mode mode) throws IOException {
        if (mode != Mode.EXISTING && !exists(file)) {
            setEntry(file, new FileInode());
        }
        if (inodeAt(file) instanceof FileInode inode) {
            return inode;
        }
        throw new FileSystemException(file.toString(), null, "Is a directory");
    }

    private FolderInode parentOf(Path path) throws IOException {
        return folderAt(absolute(path).resolveSibling(""));
    }

    private FolderInode folderAt(Path folder) throws IOException {
        if (inodeAt(folder) instanceof FolderInode inode) {
            return inode;
        }
        throw new NotDirectoryException(folder.toString());
    }

    private Inode inodeAt(Path path) throws IOException {
        faults.checkRunning();
        Inode inode = find(path);
        if (inode == null) {
            throw new NoSuchFileException(path.toString());
        }
        return inode;
    }

    private @Nullable Inode find(Path path) {
        Inode inode = root;
        for (Path name : absolute(path)) {
            inode = inode instanceof FolderInode folder ? folder.get(name.toString()) : null;
        }
        return inode;
    }

    private static String nameOf(Path path) {
        return String.valueOf(absolute(path).getFileName());
    }

    private static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }
}
