package io.millrace.broker.journal;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Entries gathered for one write. Filled under the journal's lock, then owned by whoever commits. */
final class Frame implements AutoCloseable {
    private final BlockBuffer buffer;
    private final ByteBuffer bytes;
    private final List<Runnable> onCommit = new ArrayList<>();
    private long firstSequence;

    Frame(int minBytes) {
        buffer = new BlockBuffer(minBytes);
        bytes = buffer.bytes();
    }

    static int bytesFor(JournalEntry entry) {
        return Integer.BYTES + entry.sizeInBytes();
    }

    void begin(long firstSequence) {
        this.firstSequence = firstSequence;
        bytes.clear().position(FrameHeader.BYTES);
    }

    boolean hasRoomFor(JournalEntry entry) {
        return bytes.remaining() >= bytesFor(entry);
    }

    void add(JournalEntry entry, Runnable committed) {
        bytes.putInt(entry.sizeInBytes());
        entry.writeTo(bytes);
        onCommit.add(committed);
    }

    int capacity() {
        return bytes.capacity();
    }

    int entryBytes() {
        return bytes.position() - FrameHeader.BYTES;
    }

    long firstSequence() {
        return firstSequence;
    }

    long nextSequence() {
        return firstSequence + onCommit.size();
    }

    int paddedBytes(int alignment) {
        return BlockBuffer.roundUp(bytes.position(), alignment);
    }

    /** The bytes to write. */
    ByteBuffer seal(long stamp, int paddedBytes, long syncedBelow) {
        new FrameHeader(stamp, bytes.position(), paddedBytes, firstSequence, syncedBelow).write(bytes);
        buffer.zero(bytes.position(), paddedBytes);
        return bytes.slice(0, paddedBytes);
    }

    void announceCommit() {
        onCommit.forEach(Runnable::run);
        onCommit.clear();
    }

    @Override
    public void close() {
        buffer.close();
    }
}
