package io.millrace.broker.journal;

import io.millrace.spi.disk.Disk;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;

/** Native memory in whole, aligned blocks, as uncached writes need it. Its contents start undefined. */
final class BlockBuffer implements AutoCloseable {
    private static final byte[] ZEROS = new byte[Disk.BLOCK_BYTES];

    private final ByteBuf memory;
    private final ByteBuffer bytes;

    BlockBuffer(int minBytes) {
        int size = roundUp(minBytes, Disk.BLOCK_BYTES);
        memory = Unpooled.directBuffer(size + Disk.BLOCK_BYTES);
        bytes = memory.nioBuffer(0, memory.capacity())
                .alignedSlice(Disk.BLOCK_BYTES)
                .slice(0, size);
    }

    static int roundUp(int size, int powerOfTwo) {
        return (size + powerOfTwo - 1) & -powerOfTwo;
    }

    ByteBuffer bytes() {
        return bytes;
    }

    void zero(int from, int to) {
        for (int at = from; at < to; at += ZEROS.length) {
            bytes.put(at, ZEROS, 0, Math.min(ZEROS.length, to - at));
        }
    }

    @Override
    public void close() {
        memory.release();
    }
}
