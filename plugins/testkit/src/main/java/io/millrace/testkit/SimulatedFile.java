package io.millrace.testkit;

import io.millrace.spi.disk.Disk;
import io.millrace.spi.disk.DiskFile;
import java.io.EOFException;
import java.io.IOException;
import java.io.SyncFailedException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** An open file of a {@link SimulatedDisk}. Guarded by that disk's lock. */
final class SimulatedFile implements DiskFile {
    private final SimulatedDisk disk;
    private final Faults faults;
    private final Path path;
    private final FileInode inode;
    private final Disk.Mode mode;
    private final FileChannel channel = new ReadOnlyChannel(this);

    SimulatedFile(SimulatedDisk disk, Faults faults, Path path, FileInode inode, Disk.Mode mode) {
        this.disk = disk;
        this.faults = faults;
        this.path = path;
        this.inode = inode;
        this.mode = mode;
    }

    @Override
    public void read(ByteBuffer into, long position) throws IOException {
        synchronized (disk) {
            checkUsable();
            checkAligned(into, position);
            long end = position + into.remaining();
            inode.read(into, position);
            if (into.hasRemaining()) {
                throw new EOFException("%s ends before byte %d".formatted(path, end));
            }
        }
    }

    @Override
    public void write(ByteBuffer from, long position) throws IOException {
        synchronized (disk) {
            checkUsable();
            checkAligned(from, position);
            long growthBytes = Math.max(0, position + from.remaining() - inode.usedBytes());
            long excessBytes = growthBytes == 0 ? 0 : Math.max(0, growthBytes - disk.freeBytes());
            int fittingBytes = (int) Math.max(0, from.remaining() - excessBytes);
            faults.perform(fittingBytes, length -> inode.write(from, length, position));
            if (from.hasRemaining()) {
                throw new IOException("No space left on device");
            }
        }
    }

    @Override
    public long size() throws IOException {
        synchronized (disk) {
            checkUsable();
            return inode.usedBytes();
        }
    }

    @Override
    public void truncate(long size) throws IOException {
        synchronized (disk) {
            checkUsable();
            faults.performAtomically(() -> inode.truncate(size));
        }
    }

    @Override
    public void sync() throws IOException {
        synchronized (disk) {
            checkUsable();
            if (!faults.allowSync()) {
                inode.dropDirtyData();
                throw new SyncFailedException("cannot sync %s: Input/output error".formatted(path));
            }
            inode.sync();
        }
    }

    @Override
    public FileChannel channel() {
        return channel;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    void release() {
        disk.release(this);
    }

    private void checkUsable() throws IOException {
        if (!disk.isOpen(this)) {
            throw new ClosedChannelException();
        }
        faults.checkRunning();
    }

    // Unchecked, so that the code under test cannot take its own mistake for a disk failure.
    private void checkAligned(ByteBuffer buffer, long position) {
        if (position < 0) {
            throw new IllegalArgumentException("%s: position %d is negative".formatted(path, position));
        }
        if (mode != Disk.Mode.UNCACHED) {
            return;
        }
        int addressOffset = buffer.isDirect() ? buffer.alignmentOffset(buffer.position(), Disk.BLOCK_BYTES) : 0;
        if ((position | buffer.remaining() | addressOffset) % Disk.BLOCK_BYTES != 0) {
            throw new IllegalArgumentException(
                    "%s is uncached, so position %d, length %d and address offset %d must be multiples of %d"
                            .formatted(path, position, buffer.remaining(), addressOffset, Disk.BLOCK_BYTES));
        }
    }
}
