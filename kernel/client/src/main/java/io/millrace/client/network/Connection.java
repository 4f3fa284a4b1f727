package io.millrace.client.network;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.millrace.client.config.NetworkSettings;
import io.millrace.client.error.MillraceException;
import io.millrace.protocol.MalformedMessageException;
import io.millrace.protocol.WireReader;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.Frames;
import io.millrace.protocol.message.Request;
import io.millrace.protocol.message.ResponseHeader;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The life of one socket: it matches responses to requests in order, and fails all on any fault. Owned by the I/O thread. */
@SuppressWarnings("FutureReturnValueIgnored") // Failed writes arrive at exceptionCaught.
final class Connection extends ChannelInboundHandlerAdapter {
    /** @param decoder throws {@link MalformedMessageException}, or returns the call of the handler */
    private record Exchange(
            int correlationId,
            ApiKey api,
            short version,
            long timeoutNanos,
            Function<WireReader, Runnable> decoder,
            ResponseHandler<?> handler) {}

    private final IoThread io;
    private final NetworkSettings settings;
    private final Function<Throwable, MillraceException> onEnd;
    private final FrameReader frames;
    private final Queue<Exchange> awaited = new ArrayDeque<>();
    private final Queue<ResponseHandler<Boolean>> unwritten = new ArrayDeque<>();
    private final Channel channel = new NioSocketChannel();
    private int nextCorrelationId;
    private long lastProgressNanos = System.nanoTime();
    private @Nullable Throwable fault;
    private boolean ended;

    /** @param onEnd is told once why the connection ended, and words that for the requests that it leaves unanswered */
    Connection(IoThread io, NetworkSettings settings, Function<Throwable, MillraceException> onEnd) {
        this.io = io;
        this.settings = settings;
        this.onEnd = onEnd;
        this.frames = new FrameReader(settings.maxResponseBytes(), this::onFrame);
    }

    void open(InetSocketAddress address, Runnable onOpen) {
        Bootstrap bootstrap = new Bootstrap()
                .group(io.loop())
                .channelFactory((ChannelFactory<Channel>) () -> channel)
                .disableResolver()
                .handler(this)
                .option(ChannelOption.RECVBUF_ALLOCATOR, frames.maxMessagesPerRead(16))
                .option(ChannelOption.TCP_NODELAY, true)
                .option(ChannelOption.SO_KEEPALIVE, true)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, 0) // The link times the whole set-up.
                .option(ChannelOption.SO_SNDBUF, settings.sendBufferBytes() > 0 ? settings.sendBufferBytes() : null)
                .option(
                        ChannelOption.SO_RCVBUF,
                        settings.receiveBufferBytes() > 0 ? settings.receiveBufferBytes() : null);
        bootstrap.connect(address).addListener(connected -> {
            if (connected.isSuccess()) {
                io.runGuarded(onOpen);
            } else {
                // Netty's wrapper only repeats the address.
                Throwable cause = connected.cause();
                fail(cause.getCause() != null ? cause.getCause() : cause);
            }
        });
    }

    boolean isUsable() {
        return fault == null && channel.isActive();
    }

    int inFlight() {
        return awaited.size() + unwritten.size();
    }

    <R> void send(
            Request<?> request,
            short version,
            long timeoutNanos,
            Function<WireReader, R> reader,
            ResponseHandler<R> handler) {
        int correlationId = write(request, version);
        Function<WireReader, Runnable> decoder = in -> {
            R response = reader.apply(in);
            return () -> handler.onResponse(response);
        };
        awaited.add(new Exchange(correlationId, request.apiKey(), version, timeoutNanos, decoder, handler));
        channel.flush();
    }

    void sendOneWay(Request<?> request, short version, ResponseHandler<Boolean> handler) {
        write(request, version);
        unwritten.add(handler);
        channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(written -> {
            if (written.isSuccess()) {
                io.execute(this::onWritten);
            }
        });
    }

    /** A request's time runs from when it is next in line, since a broker answers one at a time. */
    void checkTime(long nowNanos) {
        Exchange next = awaited.peek();
        long limitNanos = next != null
                ? next.timeoutNanos()
                : unwritten.isEmpty() ? settings.maxIdleNanos() : settings.requestTimeoutNanos();
        if (io.isDue(lastProgressNanos + limitNanos, nowNanos)) {
            fail(new IOException(
                    inFlight() == 0
                            ? "it was idle"
                            : "no answer within %d ms (request.timeout.ms)"
                                    .formatted(NANOSECONDS.toMillis(limitNanos))));
        }
    }

    /** Handlers learn of it in a later task, so that none is called from within a send. */
    void fail(Throwable cause) {
        if (fault == null) {
            fault = cause;
            io.execute(() -> end(cause));
        }
    }

    void end(Throwable cause) {
        if (ended) {
            return;
        }
        ended = true;
        fault = cause;
        channel.close();
        frames.release();
        MillraceException failure = onEnd.apply(cause);
        while (!awaited.isEmpty()) {
            awaited.remove().handler().onFailure(failure);
        }
        while (!unwritten.isEmpty()) {
            unwritten.remove().onFailure(failure);
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) throws IOException {
        ByteBuf bytes = (ByteBuf) message;
        try {
            if (fault == null) {
                frames.accept(bytes);
            }
        } finally {
            bytes.release();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        fail(new IOException("the broker closed the connection"));
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        fail(cause);
    }

    private int write(Request<?> request, short version) {
        if (inFlight() == 0) {
            lastProgressNanos = System.nanoTime();
        }
        int correlationId = nextCorrelationId++;
        Frames.encodeRequest(
                channel.alloc(),
                version,
                correlationId,
                settings.clientId(),
                request,
                part -> channel.write(part, channel.voidPromise()));
        return correlationId;
    }

    private void onWritten() {
        if (!ended) {
            lastProgressNanos = System.nanoTime();
            unwritten.remove().onResponse(true);
        }
    }

    private void onFrame(ByteBuf frame) {
        if (fault != null) {
            return;
        }
        Exchange exchange = awaited.peek();
        if (exchange == null || frame.getInt(frame.readerIndex()) != exchange.correlationId()) {
            fail(new IOException("it sent a response that matches no request"));
            return;
        }
        WireReader in = new WireReader(frame);
        ResponseHeader.read(in, exchange.api().responseHeaderVersion(exchange.version()));
        Runnable delivery = exchange.decoder().apply(in);
        awaited.remove();
        io.runGuarded(delivery);
        lastProgressNanos = System.nanoTime();
        io.wakeUp();
    }
}
