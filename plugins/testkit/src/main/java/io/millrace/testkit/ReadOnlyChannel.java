package io.millrace.testkit;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;

/** As much of a channel as {@code sendfile} needs: the size, and reads at a position. Thread-safe. */
final class ReadOnlyChannel extends FileChannel {
    private static final int MAX_TRANSFER_BYTES = 256 * 1024;

    private final SimulatedFile file;

    ReadOnlyChannel(SimulatedFile file) {
        this.file = file;
    }

    @Override
    public long size() throws IOException {
        return file.size();
    }

    @Override
    public int read(ByteBuffer into, long position) throws IOException {
        int count = (int) Math.min(into.remaining(), Math.max(0, size() - position));
        if (count == 0 && into.hasRemaining()) {
            return -1;
        }
        file.read(into.slice(into.position(), count), position);
        into.position(into.position() + count);
        return count;
    }

    @Override
    public int read(ByteBuffer into) {
        throw unsupported();
    }

    @Override
    public long read(ByteBuffer[] into, int offset, int length) {
        throw unsupported();
    }

    @Override
    public int write(ByteBuffer from) {
        throw unsupported();
    }

    @Override
    public long write(ByteBuffer[] from, int offset, int length) {
        throw unsupported();
    }

    @Override
    public int write(ByteBuffer from, long position) {
        throw unsupported();
    }

    @Override
    public long position() {
        throw unsupported();
    }

    @Override
    public FileChannel position(long position) {
        throw unsupported();
    }

    @Override
    public FileChannel truncate(long size) {
        throw unsupported();
    }

    @Override
    public void force(boolean metadata) {
        throw unsupported();
    }

    @Override
    public long transferFrom(ReadableByteChannel source, long position, long count) {
        throw unsupported();
    }

    @Override
    public MappedByteBuffer map(MapMode mode, long position, long size) {
        throw unsupported();
    }

    @Override
    public FileLock lock(long position, long size, boolean shared) {
        throw unsupported();
    }

    @Override
    public FileLock tryLock(long position, long size, boolean shared) {
        throw unsupported();
    }

    @Override
    public long transferTo(long position, long count, WritableByteChannel target) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate((int) Math.min(count, MAX_TRANSFER_BYTES));
        return read(bytes, position) <= 0 ? 0 : target.write(bytes.flip());
    }

    @Override
    protected void implCloseChannel() {
        file.release();
    }

    private static UnsupportedOperationException unsupported() {
        return new UnsupportedOperationException("this channel is only for sendfile; use the DiskFile for the rest");
    }
}
