package io.millrace.broker.api;

/** The version of a request, the name that its client gives itself, and the connection that it came on. */
public record RequestContext(short version, String clientId, Peer peer) {
    /** The host by which this client reaches this node. Safe on any thread. */
    public String advertisedHost() {
        return peer.advertisedHost();
    }
}
