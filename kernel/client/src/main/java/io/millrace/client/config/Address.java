package io.millrace.client.config;

import io.millrace.core.OneLine;
import java.util.Optional;

/** A broker's host name or IP address, and its port. */
public record Address(String host, int port) {
    private static final int MAX_PORT = 65_535;

    /** Reads {@code host:port} or {@code [::1]:port}, with or without {@code PLAINTEXT://} before it. */
    static Optional<Address> parse(String text) {
        String bare = text.replaceFirst("(?i)^PLAINTEXT://", "");
        if (!bare.matches("([\\w.-]+|\\[[\\w:.%]+]):\\d{1,5}")) {
            return Optional.empty();
        }
        int colonAt = bare.lastIndexOf(':');
        int port = Integer.parseInt(bare.substring(colonAt + 1));
        String host = bare.substring(0, colonAt).replace("[", "").replace("]", "");
        return port >= 1 && port <= MAX_PORT ? Optional.of(new Address(host, port)) : Optional.empty();
    }

    @Override
    public String toString() {
        return OneLine.escape(host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
