package io.millrace.broker.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.protocol.MalformedMessageException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import org.junit.jupiter.api.Test;

class InboxTest {
    private static final int MAX_FRAME_BYTES = 60_000;
    private static final int BUDGET_BYTES = 70_000;

    private final UnpooledByteBufAllocator allocator = new UnpooledByteBufAllocator(true);
    private final ByteBuf loopBuffer = Unpooled.buffer(4096, 4096);
    private final RequestMemory memory = new RequestMemory(BUDGET_BYTES);
    private final Queue<Runnable> loop = new ArrayDeque<>();
    private Random random = new Random(0);
    private boolean fickle;

    /** A socket with the broker's end of it. */
    private final class Client implements Inbox.Receiver {
        final Inbox inbox = new Inbox(allocator, loopBuffer, memory, MAX_FRAME_BYTES, loop::add, this);
        final ByteBuf unread = Unpooled.buffer();
        final List<ByteBuf> sent = new ArrayList<>();
        final List<ByteBuf> received = new ArrayList<>();

        Client send(int frameBytes) {
            byte[] frame = new byte[frameBytes];
            random.nextBytes(frame);
            sent.add(Unpooled.wrappedBuffer(frame));
            unread.writeInt(frameBytes).writeBytes(frame);
            return this;
        }

        void read(int maxBytes) {
            ByteBuf target = inbox.readTarget();
            try {
                int count = Math.min(maxBytes, Math.min(unread.readableBytes(), target.writableBytes()));
                inbox.add(target.writeBytes(unread, count));
            } finally {
                target.release();
            }
        }

        @Override
        public boolean offer(ByteBuf frame) {
            return !(fickle && random.nextInt(3) == 0)
                    && received.add(Unpooled.wrappedBuffer(ByteBufUtil.getBytes(frame)));
        }

        @Override
        public void resume() {
            inbox.offerHeld();
        }
    }

    private void runLoop() {
        while (!loop.isEmpty()) {
            loop.remove().run();
        }
    }

    private void assertAllReleased() {
        assertThat(allocator.metric().usedDirectMemory()).isZero();
        assertThat(memory.reserve(BUDGET_BYTES, () -> {})).isTrue();
        memory.release(BUDGET_BYTES);
    }

    @Test
    void framesArriveWholeAndInOrderHoweverTheyAreSplitPutOffOrStarved() {
        fickle = true;
        for (int seed = 0; seed < 200; seed++) {
            random = new Random(seed);
            List<Client> clients = List.of(new Client(), new Client(), new Client());
            for (int count = 0; count < 30; count++) {
                clients.get(count % 3).send(8 + random.nextInt(random.nextInt(4) == 0 ? MAX_FRAME_BYTES - 7 : 40));
            }
            for (int step = 0; step < 20_000 && clients.stream().anyMatch(c -> c.received.size() < 10); step++) {
                Client client = clients.get(random.nextInt(3));
                // The transport reads once more when a client hangs up, even if it was told not to.
                if (client.unread.isReadable() && (client.inbox.wantsInput() || random.nextInt(20) == 0)) {
                    client.read(1 + random.nextInt(random.nextBoolean() ? 6 : 30_000));
                } else if (random.nextBoolean()) {
                    client.resume();
                } else {
                    runLoop();
                }
            }
            for (Client client : clients) {
                assertThat(client.received).as("seed %d", seed).isEqualTo(client.sent);
            }
            assertAllReleased();
        }
    }

    @Test
    void w8ChecksASizeBeforeAllocating() {
        for (int size : new int[] {Integer.MIN_VALUE, -1, 7, MAX_FRAME_BYTES + 1, Integer.MAX_VALUE}) {
            var client = new Client();
            client.unread.writeInt(size);

            assertThatThrownBy(() -> client.read(4))
                    .isInstanceOf(MalformedMessageException.class)
                    .hasMessageContainingAll(Integer.toString(size), "limits.request-size");
            assertAllReleased();
        }
    }

    @Test
    void aLargeFrameWaitsForMemoryWhileSmallOnesPass() {
        Client stalled = new Client().send(MAX_FRAME_BYTES);
        Client waiting = new Client().send(MAX_FRAME_BYTES);
        Client gone = new Client().send(MAX_FRAME_BYTES);
        Client small = new Client().send(1000);
        List.of(stalled, gone, waiting, small).forEach(client -> client.read(100));
        small.read(1000);
        assertThat(small.received).hasSize(1);
        assertThat(stalled.inbox.awaitsRestOfFrame()).isTrue();
        assertThat(waiting.inbox.wantsInput()).isFalse();

        stalled.inbox.close();
        gone.inbox.close();
        runLoop();

        assertThat(waiting.inbox.wantsInput()).isTrue();
        waiting.read(MAX_FRAME_BYTES);
        assertThat(waiting.received).isEqualTo(waiting.sent);
        assertAllReleased();
    }
}
