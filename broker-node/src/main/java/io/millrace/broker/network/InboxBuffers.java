package io.millrace.broker.network;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.DefaultMaxMessagesRecvByteBufAllocator;

/** Makes Netty read into the buffers that an {@link Inbox} chooses. */
final class InboxBuffers extends DefaultMaxMessagesRecvByteBufAllocator {
    /** Enough for several large requests, and few enough that other connections get their turn. */
    private static final int READS_PER_TURN = 8;

    private final Inbox inbox;

    InboxBuffers(Inbox inbox) {
        super(READS_PER_TURN);
        this.inbox = inbox;
    }

    @Override
    public ExtendedHandle newHandle() {
        return new MaxMessageHandle() {
            @Override
            public ByteBuf allocate(ByteBufAllocator allocator) {
                return inbox.readTarget();
            }

            @Override
            public int guess() {
                return Inbox.UNRESERVED_BYTES;
            }
        };
    }
}
