package io.millrace.broker.journal;

import io.millrace.spi.disk.Disk;
import io.millrace.spi.disk.DiskFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Finds the intact frames of one journal file, among whatever else a crash or an earlier use left in it. */
final class FrameReader implements Closeable {
    private static final int READ_AHEAD_BYTES = 1 << 20;

    private final DiskFile file;
    private final long size;
    private final long stamp;
    private ByteBuffer window = ByteBuffer.allocate(0);
    private long windowAt;

    FrameReader(Disk disk, JournalFile source, long salt) throws IOException {
        this.file = disk.open(source.path(), Disk.Mode.EXISTING);
        this.size = file.size();
        this.stamp = FrameHeader.stampOf(salt, source.generation());
    }

    long size() {
        return size;
    }

    /** The header and entries of the frame that begins here, valid until the next call; null if there is none. */
    @Nullable
    ByteBuffer frameAt(long position) throws IOException {
        if (position + FrameHeader.BYTES > size) {
            return null;
        }
        int at = load(position, FrameHeader.BYTES);
        if (!FrameHeader.beginsAt(window, at, stamp)) {
            return null;
        }
        FrameHeader header = FrameHeader.read(window.slice(at, FrameHeader.BYTES));
        if (header.usedBytes() < FrameHeader.BYTES || position + header.usedBytes() > size) {
            return null;
        }
        at = load(position, header.usedBytes());
        ByteBuffer frame = window.slice(at, header.usedBytes());
        return header.matches(frame) ? frame : null;
    }

    /** Brings these bytes into the window, and returns where they are in it. */
    private int load(long position, int length) throws IOException {
        if (position < windowAt || position + length > windowAt + window.limit()) {
            int wanted = (int) Math.min(size - position, Math.max(length, READ_AHEAD_BYTES));
            if (window.capacity() < wanted) {
                window = ByteBuffer.allocate(wanted);
            }
            file.read(window.clear().limit(wanted), position);
            windowAt = position;
        }
        return (int) (position - windowAt);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
