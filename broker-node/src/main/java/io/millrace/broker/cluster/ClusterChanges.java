package io.millrace.broker.cluster;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Tells of changes to topics once they show in the {@link ClusterView}, where a {@link ClusterListener} hears of them
 * before. Changed only on the metadata worker, and read anywhere.
 */
public final class ClusterChanges implements ClusterListener {
    /** Hears of one or more changes, on the metadata worker. It must be quick. */
    public interface Subscriber {
        void onChanges(boolean includeDeletion);
    }

    private final Executor metadataWorker;
    private final List<Subscriber> subscribers = new ArrayList<>();
    private final AtomicLong version = new AtomicLong();
    private boolean announcing;
    private boolean includeDeletion;

    public ClusterChanges(Executor metadataWorker) {
        this.metadataWorker = metadataWorker;
    }

    /** Rises soon after any change to a topic shows in the view. */
    public long version() {
        return version.get();
    }

    /** Completes once the subscriber has been called for the first time, which needs no change. */
    public CompletableFuture<Void> subscribe(Subscriber subscriber) {
        return CompletableFuture.runAsync(
                () -> {
                    subscribers.add(subscriber);
                    subscriber.onChanges(false);
                },
                metadataWorker);
    }

    /** Completes once the subscribers have heard of all that the view shows now. */
    public CompletableFuture<Void> announced() {
        return CompletableFuture.runAsync(() -> {}, metadataWorker);
    }

    @Override
    public void topicChanged(Topic topic) {
        announceSoon();
    }

    @Override
    public CompletableFuture<Void> topicDeleted(UUID id) {
        includeDeletion = true;
        announceSoon();
        return CompletableFuture.completedFuture(null);
    }

    /** The task at hand goes on to update the view. */
    private void announceSoon() {
        if (!announcing) {
            announcing = true;
            metadataWorker.execute(this::announce);
        }
    }

    private void announce() {
        version.incrementAndGet();
        subscribers.forEach(subscriber -> subscriber.onChanges(includeDeletion));
        announcing = false;
        includeDeletion = false;
    }
}
