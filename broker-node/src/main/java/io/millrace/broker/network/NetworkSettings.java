package io.millrace.broker.network;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;

/**
 * Where the node listens, and what it allows a connection.
 *
 * @param requestMemoryBytes for the partly read requests of all connections
 * @param requestDeadline how long a client may take over sending one request
 */
public record NetworkSettings(
        InetSocketAddress address,
        Optional<String> advertisedHost,
        int threads,
        int maxRequestBytes,
        long requestMemoryBytes,
        Duration requestDeadline,
        Duration idleTimeout) {

    /** On all interfaces, the address that a client connected to is one that it can reach. */
    public String advertisedHostFor(InetSocketAddress connectedTo) {
        return advertisedHost.orElseGet(() -> address.getAddress().isAnyLocalAddress()
                ? connectedTo.getAddress().getHostAddress()
                : address.getHostString());
    }
}
