package io.millrace.client;

import io.millrace.client.cluster.ClusterTracker;
import io.millrace.client.cluster.Node;
import io.millrace.client.config.NetworkSettings;
import io.millrace.client.error.MillraceException;
import io.millrace.client.network.Agent;
import io.millrace.client.network.BrokerLink;
import io.millrace.client.network.IoThread;
import io.millrace.client.network.Network;

/**
 * What a producer or consumer runs on. Create it, build an {@link Agent} from its parts, and {@link #start} that. The
 * parts state their own rules for threads.
 */
public final class Client implements AutoCloseable {
    private final NetworkSettings settings;
    private final IoThread io;
    private final Network network;
    private final ClusterTracker cluster;

    /** @param createsTopics whether asking about a topic lets the broker create it */
    public Client(NetworkSettings settings, boolean createsTopics) {
        this.settings = settings;
        io = new IoThread(settings.clientId());
        network = new Network(io, settings);
        cluster = new ClusterTracker(io, network, settings, createsTopics);
    }

    /** Starts the thread, which begins to connect. */
    public void start(Agent agent) {
        io.add(network);
        io.add(cluster);
        io.add(agent);
    }

    public NetworkSettings settings() {
        return settings;
    }

    public IoThread io() {
        return io;
    }

    public ClusterTracker cluster() {
        return cluster;
    }

    /** On the I/O thread. */
    public BrokerLink link(Node node, Network.Lane lane) {
        return network.link(node.address(), lane);
    }

    /** Fails the requests under way, stops the agent, and waits for the end of the thread unless called on it. */
    @Override
    public void close() {
        io.stop(new MillraceException("The client was closed."));
        io.awaitEnd();
    }
}
