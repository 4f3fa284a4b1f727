package io.millrace.client.config;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The settings that every client has.
 *
 * @param sendBufferBytes -1 leaves it to the operating system, as for {@code receiveBufferBytes}
 */
public record NetworkSettings(
        List<Address> bootstrap,
        String clientId,
        long requestTimeoutNanos,
        long connectTimeoutNanos,
        long maxIdleNanos,
        long metadataMaxAgeNanos,
        Backoff reconnectBackoff,
        Backoff retryBackoff,
        int sendBufferBytes,
        int receiveBufferBytes,
        int maxResponseBytes) {
    private static final int MAX_CLIENT_ID_CHARS = 1000;
    private static final AtomicInteger CLIENTS = new AtomicInteger();

    /** @param role such as {@code producer}, which begins the default client id */
    public static NetworkSettings read(ClientSettings settings, String role) {
        String clientId = settings.optionalString("client.id").orElseGet(() -> role + "-" + CLIENTS.incrementAndGet());
        if (clientId.length() > MAX_CLIENT_ID_CHARS) {
            settings.reject("client.id", "it is too long. Use at most " + MAX_CLIENT_ID_CHARS + " characters.");
        }
        return new NetworkSettings(
                bootstrap(settings),
                clientId,
                settings.positiveNanos("request.timeout.ms", 30_000),
                settings.positiveNanos("socket.connection.setup.timeout.ms", 10_000),
                settings.positiveNanos("connections.max.idle.ms", 540_000),
                settings.nanos("metadata.max.age.ms", 300_000),
                new Backoff(
                        settings.nanos("reconnect.backoff.ms", 20), settings.nanos("reconnect.backoff.max.ms", 500)),
                new Backoff(settings.nanos("retry.backoff.ms", 20), settings.nanos("retry.backoff.max.ms", 500)),
                settings.integer("send.buffer.bytes", -1, -1, Integer.MAX_VALUE),
                settings.integer("receive.buffer.bytes", -1, -1, Integer.MAX_VALUE),
                (int) settings.bytes("max.response.size", 128 << 20, 1024, Integer.MAX_VALUE - 8));
    }

    public int requestTimeoutMillis() {
        return (int) Math.min(Integer.MAX_VALUE, NANOSECONDS.toMillis(requestTimeoutNanos));
    }

    private static List<Address> bootstrap(ClientSettings settings) {
        String key = "bootstrap.servers";
        List<Address> addresses = new ArrayList<>();
        for (String text : settings.list(key)) {
            Address.parse(text)
                    .ifPresentOrElse(
                            addresses::add,
                            () -> settings.reject(
                                    key,
                                    "'" + text + "' is no address. Write host:port, with commas between several."));
        }
        if (addresses.isEmpty()) {
            settings.reject(key, "no broker is named. Set it to host:port, such as localhost:9092.");
        }
        return List.copyOf(addresses);
    }
}
