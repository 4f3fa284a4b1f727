package io.millrace.broker.cluster;

import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The cluster as this node last heard of it. Safe on any thread, and never blocks. Each topic changes in one step, but
 * two calls may see different moments.
 */
public interface ClusterView {
    int NO_CONTROLLER = -1;

    @Nullable
    Topic topic(String name);

    @Nullable
    Topic topic(UUID id);

    /** All topics, sorted by name. Live: iterating may or may not show changes made meanwhile. */
    default Collection<Topic> topics() {
        return topicsFrom("");
    }

    /** As {@link #topics}, from a name on. */
    Collection<Topic> topicsFrom(String firstName);

    /** Sorted by id. */
    List<Node> nodes();

    /** Empty until the cluster has an id. */
    String clusterId();

    /** A node id, or {@link #NO_CONTROLLER}. */
    int controllerId();
}
