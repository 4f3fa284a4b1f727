package io.millrace.client.network;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.UnpooledByteBufAllocator;
import org.junit.jupiter.api.Test;

class FramePoolTest {
    private static final int SIZE = 1 << 20;

    private final UnpooledByteBufAllocator allocator = new UnpooledByteBufAllocator(true);
    private final FramePool pool = new FramePool();

    @Test
    void reusesABufferOnlyOnceItsFrameIsReleased() {
        ByteBuf first = pool.take(allocator, SIZE).writeByte(1);
        ByteBuf second = pool.take(allocator, SIZE).writeByte(2);
        ByteBuf third = pool.take(allocator, SIZE).writeByte(3);
        assertThat(new byte[] {first.getByte(0), second.getByte(0), third.getByte(0)})
                .containsExactly(1, 2, 3);
        first.release();
        third.release();

        ByteBuf fourth = pool.take(allocator, SIZE + 1);

        assertThat(fourth.getByte(0)).isOne();
        assertThat(fourth.writableBytes()).isEqualTo(SIZE + 1);
    }

    @Test
    void aFrameOutlivesThePoolAndThenAllMemoryIsFreed() {
        pool.take(allocator, SIZE).release();
        ByteBuf frame = pool.take(allocator, 2 * SIZE).writeByte(7);

        pool.release();
        assertThat(frame.getByte(0)).isEqualTo((byte) 7);
        frame.release();

        assertThat(allocator.metric().usedDirectMemory() + allocator.metric().usedHeapMemory())
                .isZero();
    }
}
