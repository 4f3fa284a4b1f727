package io.millrace.broker.network;

import io.millrace.broker.api.ApiTable;
import io.millrace.broker.api.Exchange;
import io.millrace.broker.runtime.Clock;
import io.millrace.broker.runtime.Gate;
import io.millrace.core.OneLine;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.MalformedMessageException;
import io.millrace.protocol.message.ApiKey;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One client's connection: begins its requests when their turn comes, and reads only then. Owned by its event loop. */
final class Connection extends ChannelInboundHandlerAdapter implements Inbox.Receiver {
    private static final Logger LOG = LoggerFactory.getLogger(Connection.class);

    /** What all connections share. */
    record Shared(NetworkSettings settings, ApiTable apis, Gate roomToAppend, RequestMemory memory, Clock clock) {}

    private final Channel channel;
    private final Shared shared;
    private final Inbox inbox;
    private final Outbox outbox;
    private final Deadline deadline;
    private final ChannelPeer peer;
    private final Watchdog watchdog;
    private final Future<?> watchdogTimer;
    private final Executor loop = this::runOnLoop;
    private final Runnable answer = this::answer;

    private boolean answerScheduled;
    private boolean awaitsRoom;
    private boolean inputEnded;
    private @Nullable Throwable refusal;

    Connection(Channel channel, Shared shared, ByteBuf loopBuffer) {
        NetworkSettings settings = shared.settings();
        this.channel = channel;
        this.shared = shared;
        this.inbox = new Inbox(channel.alloc(), loopBuffer, shared.memory(), settings.maxRequestBytes(), loop, this);
        this.outbox = new Outbox(channel);
        this.deadline = new Deadline(channel.eventLoop(), shared.clock());
        this.peer = new ChannelPeer(
                settings.advertisedHostFor((InetSocketAddress) channel.localAddress()),
                ((InetSocketAddress) channel.remoteAddress()).getAddress().getHostAddress(),
                loop,
                deadline);
        this.watchdog = new Watchdog(settings);
        long period = watchdog.period().toNanos();
        this.watchdogTimer =
                channel.eventLoop().scheduleWithFixedDelay(this::watch, period, period, TimeUnit.NANOSECONDS);
        channel.config().setRecvByteBufAllocator(new InboxBuffers(inbox));
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        try {
            if (refusal == null) {
                inbox.add(bytes);
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            refuse(e);
        } finally {
            bytes.release();
        }
        steer();
    }

    @Override
    public boolean offer(ByteBuf frame) {
        short apiKey = frame.getShort(0);
        if (!outbox.canBegin(apiKey)) {
            if (inbox.holdsReservation()) {
                deadline.expire(); // A waiting fetch must not pin memory that others need.
            }
            return false;
        }
        if (apiKey == ApiKey.PRODUCE.id() && !hasRoomToAppend()) {
            return false;
        }
        Exchange exchange = shared.apis().begin(frame, peer);
        outbox.add(exchange);
        var unused = exchange.response().whenComplete((response, failure) -> answerSoon());
        return true;
    }

    private boolean hasRoomToAppend() {
        if (shared.roomToAppend().isOpen()) {
            return true;
        }
        if (!awaitsRoom) {
            awaitsRoom = true;
            shared.roomToAppend()
                    .whenOpen(() -> runOnLoop(() -> {
                        awaitsRoom = false;
                        resume();
                    }));
        }
        return false;
    }

    /** Answers go out in a task of their own, so that all that one commit released share a write. Any thread. */
    private void answerSoon() {
        if (!channel.eventLoop().inEventLoop()) {
            runOnLoop(answer);
        } else if (!answerScheduled) {
            answerScheduled = true;
            runOnLoop(answer);
        }
    }

    private void answer() {
        answerScheduled = false;
        if (!channel.isActive()) {
            return;
        }
        try {
            outbox.sendReady();
        } catch (RuntimeException | OutOfMemoryError e) {
            close(e);
        }
        if (outbox.isEmpty()) {
            deadline.clear();
        }
        resume();
    }

    @Override
    public void resume() {
        try {
            if (refusal == null && channel.isActive()) {
                inbox.offerHeld();
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            refuse(e);
        }
        steer();
    }

    /** The requests before the bad one still get their answers. */
    private void refuse(Throwable cause) {
        refusal = cause;
        inbox.close();
    }

    private void steer() {
        if (refusal != null && outbox.isEmpty()) {
            close(refusal);
        } else if (inputEnded && (refusal != null || inbox.wantsInput())) {
            close();
        } else {
            channel.config().setAutoRead(refusal == null && inbox.wantsInput());
        }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (channel.isWritable()) {
            answerSoon();
        }
    }

    /** A producer that wants no answers may hang up while its last requests still wait here for their turn. */
    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof ChannelInputShutdownEvent) {
            inputEnded = true;
            deadline.expire();
            steer();
        }
    }

    private void watch() {
        boolean served = channel.isWritable() && (!outbox.isEmpty() || !inbox.wantsInput());
        boolean stalls = inbox.awaitsRestOfFrame() || (inbox.holdsReservation() && !channel.isWritable());
        switch (watchdog.look(inbox.framesTaken(), stalls, served)) {
            case ALIVE -> {}
            case IDLE -> close();
            case STALLED_IN_REQUEST ->
                close(new MalformedMessageException("a request was not complete within %d s (limits.request-deadline)"
                        .formatted(shared.settings().requestDeadline().toSeconds())));
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof IOException) {
            close(); // Clients come and go.
        } else {
            close(cause);
        }
    }

    private void close(Throwable failure) {
        Throwable cause =
                failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
        if (!channel.isOpen()) {
            return;
        }
        if (cause instanceof MalformedMessageException
                || cause instanceof ApiException
                || cause instanceof UncheckedIOException) {
            LOG.warn(
                    "Closing the connection from {}: {}",
                    channel.remoteAddress(),
                    OneLine.escape(String.valueOf(cause.getMessage())));
        } else {
            LOG.error("Closing the connection from {} after an unexpected failure", channel.remoteAddress(), cause);
        }
        close();
    }

    private void close() {
        var unused = channel.close();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        watchdogTimer.cancel(false);
        deadline.close();
        inbox.close();
    }

    private void runOnLoop(Runnable task) {
        try {
            channel.eventLoop().execute(task);
        } catch (RejectedExecutionException stopping) {
            // The node is stopping, and the connection is already closed.
        }
    }
}
