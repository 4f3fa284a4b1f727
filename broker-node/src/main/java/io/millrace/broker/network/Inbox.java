package io.millrace.broker.network;

import io.millrace.protocol.MalformedMessageException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a connection's input into frames, on its event loop. Frames that arrive whole are handled in the loop's shared
 * buffer, with no allocation or copy. One that does not gets a buffer of its full size, and the socket is read straight
 * into that.
 */
@SuppressWarnings("ReferenceEquality") // Buffers are equal by their contents, but here it matters which one it is.
final class Inbox {
    /** Smaller frames need no reservation, so that clients with large ones cannot hold up the rest. */
    static final int UNRESERVED_BYTES = 16 << 10;

    private static final int SIZE_BYTES = Integer.BYTES;
    private static final int MIN_FRAME_BYTES = 8;

    /** Takes frames in order. */
    interface Receiver {
        /** Returns false to be offered the same frame again later. Its bytes are valid only during this call. */
        boolean offer(ByteBuf frame);

        /** The inbox was waiting for memory and now has it. */
        void resume();
    }

    private final ByteBufAllocator allocator;
    private final ByteBuf shared;
    private final RequestMemory memory;
    private final int maxFrameBytes;
    private final Receiver receiver;
    private final Runnable onGranted;

    private @Nullable ByteBuf held; // Begins with a frame.
    private int reservedBytes;
    private int awaitedBytes;
    private boolean blocked;
    private boolean closed;
    private long framesTaken;

    Inbox(
            ByteBufAllocator allocator,
            ByteBuf shared,
            RequestMemory memory,
            int maxFrameBytes,
            Executor loop,
            Receiver receiver) {
        this.allocator = allocator;
        this.shared = shared;
        this.memory = memory;
        this.maxFrameBytes = maxFrameBytes;
        this.receiver = receiver;
        this.onGranted = () -> loop.execute(this::takeGrant);
    }

    /** Where the next bytes from the socket should go. The caller releases it. */
    ByteBuf readTarget() {
        return (held != null && held.isWritable() ? held : shared.clear()).retain();
    }

    /** Takes bytes from the socket and offers the frames that they complete. */
    void add(ByteBuf bytes) {
        if (held == null) {
            offerFrames(bytes);
            hold(bytes);
            return;
        }
        if (bytes != held) {
            held.writeBytes(bytes);
        }
        offerHeld();
    }

    /** Offers again what the receiver put off. */
    void offerHeld() {
        if (held != null && awaitedBytes == 0) {
            offerFrames(held);
            hold(held);
        }
    }

    private void offerFrames(ByteBuf bytes) {
        blocked = false;
        while (startsWithWholeFrame(bytes)) {
            int size = firstFrameBytes(bytes);
            if (!receiver.offer(bytes.slice(bytes.readerIndex() + SIZE_BYTES, size - SIZE_BYTES))) {
                blocked = true;
                return;
            }
            bytes.skipBytes(size);
            framesTaken++;
            releaseReservation();
        }
    }

    /** Keeps what is left over, with room for the rest of its frame if the budget allows. */
    private void hold(ByteBuf rest) {
        if (!rest.isReadable()) {
            replaceHeld(null);
            return;
        }
        int capacity = rest.readableBytes();
        if (!blocked && capacity >= SIZE_BYTES && reserve(firstFrameBytes(rest))) {
            capacity = firstFrameBytes(rest);
        }
        if (rest != held || rest.capacity() - rest.readerIndex() < capacity) {
            replaceHeld(allocator.directBuffer(capacity).writeBytes(rest));
        }
    }

    private boolean reserve(int frameBytes) {
        if (frameBytes <= UNRESERVED_BYTES || reservedBytes > 0) {
            return true;
        }
        if (memory.reserve(frameBytes, onGranted)) {
            reservedBytes = frameBytes;
            return true;
        }
        awaitedBytes = frameBytes;
        return false;
    }

    private void takeGrant() {
        reservedBytes = awaitedBytes;
        awaitedBytes = 0;
        if (closed) {
            releaseReservation();
        } else {
            receiver.resume();
        }
    }

    private void releaseReservation() {
        if (reservedBytes > 0) {
            memory.release(reservedBytes);
            reservedBytes = 0;
        }
    }

    private boolean startsWithWholeFrame(ByteBuf bytes) {
        return bytes.readableBytes() >= SIZE_BYTES && bytes.readableBytes() >= firstFrameBytes(bytes);
    }

    private int firstFrameBytes(ByteBuf bytes) {
        int size = bytes.getInt(bytes.readerIndex());
        if (size < MIN_FRAME_BYTES || size > maxFrameBytes) {
            throw new MalformedMessageException(
                    "a request claims %d bytes, but must have %d to %d (limits.request-size). Is it a Kafka client, without TLS?"
                            .formatted(size, MIN_FRAME_BYTES, maxFrameBytes));
        }
        return SIZE_BYTES + size;
    }

    private void replaceHeld(@Nullable ByteBuf replacement) {
        if (held != null) {
            held.release();
        }
        held = replacement;
    }

    /** False while input waits for the receiver or for memory. */
    boolean wantsInput() {
        return !blocked && awaitedBytes == 0;
    }

    /** Whether a frame has begun, and only the client keeps it from ending. */
    boolean awaitsRestOfFrame() {
        return held != null && wantsInput();
    }

    boolean holdsReservation() {
        return reservedBytes > 0;
    }

    long framesTaken() {
        return framesTaken;
    }

    void close() {
        closed = true;
        replaceHeld(null);
        releaseReservation();
        if (awaitedBytes > 0) {
            memory.cancel(onGranted);
        }
    }
}
