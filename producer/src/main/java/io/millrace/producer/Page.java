package io.millrace.producer;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;

/**
 * A piece of a batch. Owned by whoever owns the batch.
 *
 * @param bytes for filling and reading, by index
 * @param wire the same memory for the socket, which takes a reference of its own
 */
record Page(ByteBuffer bytes, ByteBuf wire) {
    /** Of a pooled page. Small, because each partition with a record holds at least one. */
    static final int BYTES = 8192;

    static Page of(ByteBuffer bytes) {
        return new Page(bytes, Unpooled.wrappedBuffer(bytes));
    }

    static int countFor(long bytes) {
        return (int) ((bytes + BYTES - 1) / BYTES);
    }
}
