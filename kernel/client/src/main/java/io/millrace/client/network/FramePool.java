package io.millrace.client.network;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.ArrayList;
import java.util.List;

/**
 * Reuses one connection's buffers for large frames. Netty's allocator does not keep those, and fresh memory costs more
 * than the read that fills it. Owned by the I/O thread; any thread may release a frame.
 */
final class FramePool {
    private static final int MIN_POOLED_BYTES = 128 << 10;
    private static final int MAX_POOLED_BYTES = 64 << 20;

    /** One being filled, and one being read. */
    private static final int MAX_BUFFERS = 2;

    /** The pool holds one reference to each, so a buffer with no other is free. */
    private final List<ByteBuf> buffers = new ArrayList<>();

    /** An empty buffer with room for exactly this many bytes. */
    ByteBuf take(ByteBufAllocator allocator, int size) {
        if (size >= MIN_POOLED_BYTES && size <= MAX_POOLED_BYTES) {
            for (ByteBuf buffer : buffers) {
                if (isFree(buffer) && buffer.capacity() >= size) {
                    return lend(buffer, size);
                }
            }
            buffers.removeIf(tooSmall -> isFree(tooSmall) && tooSmall.release());
            if (buffers.size() < MAX_BUFFERS) {
                int capacity = size + size / 4; // The next frame is seldom of just the same size.
                ByteBuf buffer = allocator.ioBuffer(capacity, capacity);
                buffers.add(buffer);
                return lend(buffer, size);
            }
        }
        return allocator.ioBuffer(size, size);
    }

    /** Frames that are still in use stay valid. */
    void release() {
        buffers.forEach(ByteBuf::release);
        buffers.clear();
    }

    private static boolean isFree(ByteBuf buffer) {
        return buffer.refCnt() == 1;
    }

    private static ByteBuf lend(ByteBuf buffer, int size) {
        return buffer.slice(0, size).retain().clear();
    }
}
