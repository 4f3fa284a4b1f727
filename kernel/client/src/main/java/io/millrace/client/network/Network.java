package io.millrace.client.network;

import io.millrace.client.config.Address;
import io.millrace.client.config.NetworkSettings;
import io.millrace.client.error.MillraceException;
import java.net.InetAddress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** All links of a client, and their time limits. Owned by the I/O thread. */
public final class Network implements Agent {
    /** A broker answers each connection in order, so requests that must not wait for each other take different ones. */
    public enum Lane {
        /** Produce and Fetch. */
        DATA,
        /** A group's or transaction's coordinator, which may hold a request for long. */
        COORDINATOR,
        /** Metadata and other quick questions. */
        LOOKUP
    }

    private record Route(Address address, Lane lane) {}

    private final IoThread io;
    private final NetworkSettings settings;
    private final Map<Route, BrokerLink> links = new LinkedHashMap<>();

    public Network(IoThread io, NetworkSettings settings) {
        this.io = io;
        this.settings = settings;
    }

    /** Always the same object for the same arguments. Does not connect yet. */
    public BrokerLink link(Address address, Lane lane) {
        return links.computeIfAbsent(
                new Route(address, lane), route -> new BrokerLink(io, settings, InetAddress::getAllByName, address));
    }

    @Override
    public void poll(long nowNanos) {
        for (BrokerLink link : links.values()) {
            link.checkTime(nowNanos);
        }
    }

    @Override
    public void stop(MillraceException cause) {
        List.copyOf(links.values()).forEach(link -> link.stop(cause));
    }
}
