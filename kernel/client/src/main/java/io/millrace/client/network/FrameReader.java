package io.millrace.client.network;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.DefaultMaxMessagesRecvByteBufAllocator;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a stream into frames. The socket fills the rest of a begun frame directly, so a large response is not copied.
 * Owned by the I/O thread.
 */
final class FrameReader extends DefaultMaxMessagesRecvByteBufAllocator {
    private static final int FIRST_READ_BYTES = 4096;

    private final int maxFrameBytes;
    private final Consumer<ByteBuf> frames;
    private final FramePool pool = new FramePool();
    private int size;
    private int sizeBytesRead;
    private @Nullable ByteBuf begun;

    /** @param frames must retain a frame to keep it */
    FrameReader(int maxFrameBytes, Consumer<ByteBuf> frames) {
        this.maxFrameBytes = maxFrameBytes;
        this.frames = frames;
    }

    @Override
    public ExtendedHandle newHandle() {
        return new MaxMessageHandle() {
            @Override
            public int guess() {
                return FIRST_READ_BYTES;
            }

            @Override
            public ByteBuf allocate(ByteBufAllocator allocator) {
                return begun != null ? begun.retain() : super.allocate(allocator);
            }
        };
    }

    /** Takes what the socket read, which the caller releases. */
    @SuppressWarnings("ReferenceEquality")
    void accept(ByteBuf bytes) throws IOException {
        if (bytes == begun) {
            deliverIfWhole(bytes);
            return;
        }
        while (bytes.isReadable()) {
            if (begun != null) {
                deliverIfWhole(begun.writeBytes(bytes, Math.min(bytes.readableBytes(), begun.writableBytes())));
            } else {
                size = size << 8 | bytes.readUnsignedByte();
                if (++sizeBytesRead == Integer.BYTES) {
                    begin(bytes);
                }
            }
        }
    }

    void release() {
        pool.release();
        if (begun != null) {
            begun.release();
            begun = null;
        }
    }

    private void begin(ByteBuf bytes) throws IOException {
        sizeBytesRead = 0;
        if (size < Integer.BYTES || size > maxFrameBytes) {
            throw new IOException(("it announced a response of %d bytes, and the limit is %d. Check that this is a"
                            + " broker's plain-text port, or raise max.response.size")
                    .formatted(size, maxFrameBytes));
        }
        if (bytes.readableBytes() >= size) {
            frames.accept(bytes.readSlice(size));
        } else {
            begun = pool.take(bytes.alloc(), size);
        }
    }

    private void deliverIfWhole(ByteBuf frame) {
        if (!frame.isWritable()) {
            begun = null;
            try {
                frames.accept(frame);
            } finally {
                frame.release();
            }
        }
    }
}
