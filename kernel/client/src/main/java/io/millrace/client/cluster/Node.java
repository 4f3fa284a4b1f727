package io.millrace.client.cluster;

import io.millrace.client.config.Address;

/** A broker, as the cluster advertises it. */
public record Node(int id, Address address) {
    public Node(int id, String host, int port) {
        this(id, new Address(host, port));
    }
}
