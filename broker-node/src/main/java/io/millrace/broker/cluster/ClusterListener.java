package io.millrace.broker.cluster;

import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/**
 * Hears of each change on the metadata worker, before it shows in the {@link ClusterView}. Also hears of everything
 * there is, at start and whenever the watch restarts from a snapshot, so both calls must be safe to repeat. Deletions
 * come before the changes made with them. Throwing takes the node out of service.
 */
public interface ClusterListener {
    /** A topic is new or changed. It may have no replica on this node. */
    void topicChanged(Topic topic);

    /**
     * A topic was deleted, perhaps one that this node never held. Nothing else is a reason to delete a log.
     *
     * @return completes, on any thread, once the topic's logs are durably gone from this node. Until then, and if it
     *     fails, the topic's tombstone stays and this is called again at the next start.
     */
    CompletableFuture<Void> topicDeleted(UUID id);

    /** Tells this listener first, and then another. */
    default ClusterListener andThen(ClusterListener next) {
        ClusterListener first = this;
        return new ClusterListener() {
            @Override
            public void topicChanged(Topic topic) {
                first.topicChanged(topic);
                next.topicChanged(topic);
            }

            @Override
            public CompletableFuture<Void> topicDeleted(UUID id) {
                return CompletableFuture.allOf(first.topicDeleted(id), next.topicDeleted(id));
            }
        };
    }
}
