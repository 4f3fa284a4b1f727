package io.millrace.client.network;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.millrace.client.config.Address;
import io.millrace.client.config.NetworkSettings;
import io.millrace.client.error.BrokerException;
import io.millrace.client.error.MillraceException;
import io.millrace.client.error.NetworkException;
import io.millrace.core.OneLine;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.Request;
import io.millrace.protocol.message.Response;
import io.netty.channel.ChannelException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * The way to one broker. It connects when asked whether it is ready, tries each IP address of the host in turn, and
 * backs off after a failure. Owned by the I/O thread.
 */
public final class BrokerLink {
    public static final short UNSUPPORTED = -1;

    private static final Logger LOG = LoggerFactory.getLogger(BrokerLink.class);

    /** Looks up the IP addresses of a host. */
    interface Resolver {
        InetAddress[] resolve(String host) throws UnknownHostException;
    }

    private final IoThread io;
    private final NetworkSettings settings;
    private final Resolver resolver;
    private final Address address;
    private final Queue<InetAddress> untried = new ArrayDeque<>();
    private @Nullable Connection connection;
    private ApiVersions versions = ApiVersions.UNKNOWN;
    private boolean negotiated;
    private long connectingSinceNanos;
    private int failures;
    private long retryAtNanos;
    private @Nullable MillraceException lastFailure;

    BrokerLink(IoThread io, NetworkSettings settings, Resolver resolver, Address address) {
        this.io = io;
        this.settings = settings;
        this.resolver = resolver;
        this.address = address;
    }

    public Address address() {
        return address;
    }

    /** Whether a request can be sent now. If not, it sees to connecting, and a pass follows when anything changes. */
    public boolean ready(long nowNanos) {
        if (connection == null && io.stopCause() == null && (failures == 0 || io.isDue(retryAtNanos, nowNanos))) {
            connect(nowNanos);
        }
        return connection != null && negotiated && connection.isUsable();
    }

    /** Whether the last attempt or connection failed, and no new one has begun. */
    public boolean isDown() {
        return connection == null && failures > 0;
    }

    /** Names the address and the cause. Null once a new connection works. */
    public @Nullable MillraceException lastFailure() {
        return lastFailure;
    }

    public int inFlight() {
        return connection == null ? 0 : connection.inFlight();
    }

    /** Once ready: the highest version within inclusive bounds that both sides speak, or {@link #UNSUPPORTED}. */
    public short version(ApiKey api, int lowest, int highest) {
        return versions.highest(api, lowest, highest);
    }

    /** What to report when {@link #version} finds none. */
    public BrokerException unsupported(ApiKey api) {
        return new BrokerException(
                "The broker at " + address + " serves no usable version of " + api,
                ErrorCode.UNSUPPORTED_VERSION,
                "Use Millrace, or Apache Kafka 2.1 or later.");
    }

    /** Only after {@link #ready} said yes in this pass. */
    public <R extends Response> void send(Request<R> request, short version, ResponseHandler<R> handler) {
        send(request, version, 0, handler);
    }

    /** @param brokerWaitNanos how long the broker may hold the request by design, on top of the request time-out */
    @SuppressWarnings("unchecked") // A request's API key reads the response type that the request declares.
    public <R extends Response> void send(
            Request<R> request, short version, long brokerWaitNanos, ResponseHandler<R> handler) {
        ApiKey api = request.apiKey();
        long timeoutNanos = settings.requestTimeoutNanos() + brokerWaitNanos;
        requireNonNull(connection)
                .send(request, version, timeoutNanos, in -> (R) api.readResponse(in, version), handler);
        checkTime(System.nanoTime());
    }

    /** For a request that is never answered. The handler gets {@code true} when the socket has taken it. */
    public void sendOneWay(Request<?> request, short version, ResponseHandler<Boolean> handler) {
        requireNonNull(connection).sendOneWay(request, version, handler);
        checkTime(System.nanoTime());
    }

    /** Drops the connection, if any. Its requests fail soon after, with this reason. */
    public void disconnect(String reason) {
        if (connection != null) {
            connection.fail(new IOException(reason));
        }
    }

    void checkTime(long nowNanos) {
        if (connection == null) {
            return;
        }
        if (negotiated) {
            connection.checkTime(nowNanos);
        } else if (io.isDue(connectingSinceNanos + settings.connectTimeoutNanos(), nowNanos)) {
            disconnect("no answer within %d ms (socket.connection.setup.timeout.ms)"
                    .formatted(NANOSECONDS.toMillis(settings.connectTimeoutNanos())));
        }
    }

    void stop(MillraceException cause) {
        if (connection != null) {
            connection.end(cause);
        }
    }

    private void connect(long nowNanos) {
        Connection opening;
        try {
            if (untried.isEmpty()) {
                untried.addAll(List.of(resolver.resolve(address.host())));
            }
            opening = new Connection(io, settings, this::onEnd);
        } catch (UnknownHostException | ChannelException e) {
            onEnd(e);
            io.wakeUpAt(retryAtNanos);
            return;
        }
        connection = opening;
        connectingSinceNanos = nowNanos;
        opening.open(
                new InetSocketAddress(untried.remove(), address.port()),
                () -> ApiVersions.negotiate(opening, settings.connectTimeoutNanos(), this::onNegotiated));
        checkTime(nowNanos);
    }

    private void onNegotiated(ApiVersions served) {
        versions = served;
        negotiated = true;
        untried.clear();
        failures = 0;
        lastFailure = null;
    }

    private MillraceException onEnd(Throwable cause) {
        boolean wasIdle = negotiated && inFlight() == 0;
        String what = negotiated ? "Lost the connection to " : "Cannot connect to ";
        connection = null;
        negotiated = false;
        if (cause instanceof MillraceException clientStops) {
            return clientStops;
        }
        String why = cause instanceof UnknownHostException ? "the host name is unknown" : OneLine.describe(cause);
        MillraceException failure = new NetworkException(what + address + ": " + why + ".", cause);
        // Closing an idle connection is routine, and the host's next address is tried at once.
        if (!wasIdle && untried.isEmpty()) {
            LOG.atLevel(failures == 0 ? Level.WARN : Level.DEBUG)
                    .log("{}: {}", OneLine.escape(settings.clientId()), failure.getMessage());
            lastFailure = failure;
            retryAtNanos = System.nanoTime() + settings.reconnectBackoff().nanosAfter(++failures);
        }
        return failure;
    }
}
