package io.millrace.broker.api;

/** The version of a request and the connection that it came on. */
public record RequestContext(short version, Peer peer) {
    /** The host by which this client reaches this node. Safe on any thread. */
    public String advertisedHost() {
        return peer.advertisedHost();
    }
}
