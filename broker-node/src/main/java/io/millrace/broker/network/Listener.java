package io.millrace.broker.network;

import io.millrace.broker.api.ApiTable;
import io.millrace.broker.runtime.Clock;
import io.millrace.broker.runtime.Gate;
import io.millrace.core.StartupException;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.ServerChannel;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.FastThreadLocal;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The node's port and event loops. It binds first and serves later, so that a port in use is found before any file is
 * changed, and early clients wait in the backlog instead of being turned away.
 */
public final class Listener implements AutoCloseable {
    private static final int LOOP_BUFFER_BYTES = 64 << 10;

    private final NetworkSettings settings;
    private final EventLoopGroup loops;
    private final Channel port;
    private final FastThreadLocal<ByteBuf> loopBuffer;
    private volatile Connection.@Nullable Shared shared;

    public Listener(NetworkSettings settings, ByteBufAllocator allocator) {
        boolean epoll = Epoll.isAvailable();
        this.settings = settings;
        this.loopBuffer = new FastThreadLocal<>() {
            @Override
            protected ByteBuf initialValue() {
                return allocator.directBuffer(LOOP_BUFFER_BYTES, LOOP_BUFFER_BYTES);
            }

            @Override
            protected void onRemoval(ByteBuf buffer) {
                buffer.release();
            }
        };
        this.loops = new MultiThreadIoEventLoopGroup(
                settings.threads(),
                new DefaultThreadFactory("millrace-loop"),
                epoll ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
        ChannelFactory<ServerChannel> ports =
                () -> epoll ? new EpollServerSocketChannel() : new NioServerSocketChannel();
        ChannelFuture binding = new ServerBootstrap()
                .group(loops)
                .channelFactory(ports)
                .option(ChannelOption.AUTO_READ, false)
                .option(ChannelOption.SO_REUSEADDR, true)
                .option(ChannelOption.ALLOCATOR, allocator)
                .childOption(ChannelOption.ALLOCATOR, allocator)
                .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
                .childOption(ChannelOption.SO_KEEPALIVE, true)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        channel.pipeline()
                                .addLast(new Connection(channel, Objects.requireNonNull(shared), loopBuffer.get()));
                    }
                })
                .bind(settings.address())
                .awaitUninterruptibly();
        if (!binding.isSuccess()) {
            close();
            throw cannotBind(settings.address(), binding.cause());
        }
        this.port = binding.channel();
    }

    private static StartupException cannotBind(InetSocketAddress address, Throwable cause) {
        String message = String.valueOf(cause.getMessage());
        String reason = message.substring(message.lastIndexOf(':') + 1).strip(); // Netty prefixes the system call.
        return new StartupException(
                "Cannot listen on %s:%d: %s. Free the port, or choose another with --port or listen.host."
                        .formatted(address.getHostString(), address.getPort(), reason),
                cause);
    }

    /** With the port that was really bound. */
    public InetSocketAddress address() {
        return new InetSocketAddress(
                settings.address().getAddress(), ((InetSocketAddress) port.localAddress()).getPort());
    }

    /** @param roomToAppend holds back Produce requests while it is closed */
    public void serve(ApiTable apis, Gate roomToAppend, Clock clock) {
        var memory = new RequestMemory(settings.requestMemoryBytes() + Integer.BYTES);
        shared = new Connection.Shared(settings, apis, roomToAppend, memory, clock);
        port.config().setAutoRead(true);
    }

    /** Closes the port and all connections, and waits until no handler runs. May be called again. */
    @Override
    public void close() {
        loops.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly();
    }
}
