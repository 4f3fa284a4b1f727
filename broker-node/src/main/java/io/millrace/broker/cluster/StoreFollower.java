package io.millrace.broker.cluster;

import io.millrace.broker.cluster.ClusterState.Touched;
import io.millrace.broker.runtime.Outage;
import io.millrace.broker.runtime.Worker;
import io.millrace.core.OneLine;
import io.millrace.spi.metadata.MetadataStore;
import io.millrace.spi.metadata.Snapshot;
import io.millrace.spi.metadata.StoreException;
import io.millrace.spi.metadata.Watcher;
import io.millrace.spi.metadata.Write;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Follows the store's watch: the one writer of this node's {@link ClusterState} and {@link ClusterView}. If it cannot
 * go on, the node goes out of service rather than act on a view that will never change again. Owned by the metadata
 * worker.
 */
public final class StoreFollower {
    private final Worker worker;
    private final Outage outage;
    private final TopicSettings defaults;
    private final PublishedView view = new PublishedView();
    private final NavigableMap<Long, CompletableFuture<Void>> waiters = new TreeMap<>();
    private ClusterState state;
    private volatile long publishedRevision = -1;
    private @Nullable Throwable failure;

    /** @param defaults the settings of a topic without overrides */
    public StoreFollower(Worker worker, Outage outage, TopicSettings defaults) {
        this.worker = worker;
        this.outage = outage;
        this.defaults = defaults;
        this.state = new ClusterState(new Snapshot(0, List.of()), defaults);
    }

    /** Safe on any thread. Empty until started. */
    public ClusterView view() {
        return view;
    }

    /** Only on the worker, and valid only during the task at hand. */
    public ClusterState state() {
        return state;
    }

    /**
     * Call once, on any thread.
     *
     * @param knownClusterId the cluster that this node's data belongs to; any other store is refused unseen
     * @return completes when the listener and the view have the store's contents
     */
    public CompletableFuture<Void> start(
            MetadataStore store, Optional<String> knownClusterId, ClusterListener listener) {
        CompletableFuture<Void> loaded = reach(0);
        store.watch(new Subscription(knownClusterId, listener));
        return loaded;
    }

    /** Completes once the view shows a revision, or fails if it never will. Safe on any thread. */
    public CompletableFuture<Void> reach(long revision) {
        if (revision <= publishedRevision) {
            return CompletableFuture.completedFuture(null);
        }
        return CompletableFuture.completedFuture(revision).thenComposeAsync(this::waiterFor, worker);
    }

    private CompletableFuture<Void> waiterFor(long revision) {
        if (revision <= publishedRevision) {
            return CompletableFuture.completedFuture(null);
        }
        return failure != null
                ? CompletableFuture.failedFuture(failure)
                : waiters.computeIfAbsent(revision, first -> new CompletableFuture<>());
    }

    private void fail(Throwable cause) {
        failure = cause;
        outage.declare(OneLine.describe(cause), cause);
        while (!waiters.isEmpty()) {
            waiters.pollFirstEntry().getValue().completeExceptionally(cause);
        }
    }

    private final class Subscription implements Watcher {
        private final Optional<String> knownClusterId;
        private final ClusterListener listener;

        Subscription(Optional<String> knownClusterId, ClusterListener listener) {
            this.knownClusterId = knownClusterId;
            this.listener = listener;
        }

        @Override
        public void onSnapshot(Snapshot snapshot) {
            onWorker(() -> {
                state = new ClusterState(snapshot, defaults);
                Touched touched = state.everything();
                view.topics().forEach(topic -> touched.topics().add(topic.id()));
                publish(touched, true);
            });
        }

        @Override
        public void onCommit(long revision, List<Write> writes) {
            onWorker(() -> publish(state.apply(revision, writes), false));
        }

        @Override
        public void onFailure(StoreException cause) {
            onWorker(() -> fail(cause));
        }

        private void onWorker(Runnable step) {
            worker.execute(() -> {
                try {
                    if (failure == null) {
                        step.run();
                    }
                } catch (RuntimeException e) {
                    fail(e);
                }
            });
        }

        private void publish(Touched touched, boolean evenIfUnchanged) {
            checkClusterId();
            view.setCluster(state.clusterId(), state.controllerId(), state.nodes());
            for (UUID id : touched.deleted()) {
                var unused = listener.topicDeleted(id);
            }
            for (UUID id : touched.topics()) {
                Topic shown = view.topic(id);
                if (shown != null && state.topic(id) == null) {
                    view.remove(shown);
                }
            }
            for (UUID id : touched.topics()) {
                Topic topic = state.topic(id);
                if (topic != null && (evenIfUnchanged || !topic.equals(view.topic(id)))) {
                    listener.topicChanged(topic);
                    view.put(topic);
                }
            }
            publishedRevision = state.revision();
            while (!waiters.isEmpty() && waiters.firstKey() <= publishedRevision) {
                waiters.pollFirstEntry().getValue().complete(null);
            }
        }

        private void checkClusterId() {
            String expected = knownClusterId.orElse(view.clusterId());
            if (expected.isEmpty() || expected.equals(state.clusterId())) {
                return;
            }
            String found = state.clusterId().isEmpty() ? "is empty" : "belongs to cluster " + state.clusterId();
            throw new MetadataException(
                    ("This node's data belongs to cluster %s, but the metadata store %s. Nothing was"
                                    + " changed. Restore that cluster's metadata, or start with an empty data folder.")
                            .formatted(expected, found));
        }
    }
}
