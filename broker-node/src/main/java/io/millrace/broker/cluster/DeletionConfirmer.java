package io.millrace.broker.cluster;

import io.millrace.broker.runtime.Worker;
import io.millrace.core.OneLine;
import io.millrace.protocol.message.ConfirmDeletionsRequest;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Wraps the node's listener, and tells the controller of each deletion that it has finished. One request is under way
 * at a time, and is retried until it succeeds. Owned by the metadata worker.
 */
public final class DeletionConfirmer implements ClusterListener {
    private static final Logger LOG = LoggerFactory.getLogger(DeletionConfirmer.class);
    private static final Duration RETRY_PAUSE = Duration.ofSeconds(5);

    private final int nodeId;
    private final ClusterListener listener;
    private final StoreFollower follower;
    private final ControllerChannel controller;
    private final Worker worker;
    private final Set<UUID> finished = new LinkedHashSet<>();

    public DeletionConfirmer(
            int nodeId, ClusterListener listener, StoreFollower follower, ControllerChannel controller, Worker worker) {
        this.nodeId = nodeId;
        this.listener = listener;
        this.follower = follower;
        this.controller = controller;
        this.worker = worker;
    }

    @Override
    public void topicChanged(Topic topic) {
        listener.topicChanged(topic);
    }

    @Override
    public CompletableFuture<Void> topicDeleted(UUID id) {
        return listener.topicDeleted(id)
                .whenCompleteAsync(
                        (gone, failure) -> {
                            if (failure == null) {
                                confirm(id);
                            } else {
                                LOG.warn(
                                        "Cannot delete the logs of topic {} until the next start: {}",
                                        id,
                                        OneLine.describe(failure));
                            }
                        },
                        worker);
    }

    private void confirm(UUID id) {
        boolean idle = finished.isEmpty();
        if (follower.state().nodesAwaitedBy(id).contains(nodeId) && finished.add(id) && idle) {
            // In a task of its own, so that deletions that finish together share a commit.
            worker.execute(this::send);
        }
    }

    private void send() {
        List<UUID> ids = List.copyOf(finished);
        var unused = controller
                .send(new ConfirmDeletionsRequest().nodeId(nodeId).topicIds(ids))
                .whenCompleteAsync(
                        (answer, failure) -> {
                            if (failure != null) {
                                worker.schedule(RETRY_PAUSE, this::send);
                                return;
                            }
                            ids.forEach(finished::remove);
                            if (!finished.isEmpty()) {
                                send();
                            }
                        },
                        worker);
    }
}
