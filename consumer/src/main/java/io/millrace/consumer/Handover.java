package io.millrace.consumer;

import io.millrace.consumer.group.Group;
import io.millrace.consumer.group.state.Holdings;
import io.millrace.spi.record.TopicPartition;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes partitions on and gives them up. A partition goes in this order: the listener, the commit, and only then the
 * word to the group, so its next owner starts where this one stopped. Owned by the thread that polls.
 */
final class Handover {
    private static final Logger LOG = LoggerFactory.getLogger(Handover.class);

    private final Engine engine;
    private final Commits commits;
    private final Set<TopicPartition> unannounced = new HashSet<>();
    private @Nullable ConsumerRebalanceListener listener;

    Handover(Engine engine, Commits commits) {
        this.engine = engine;
        this.commits = commits;
    }

    void subscribe(Collection<String> topics, @Nullable ConsumerRebalanceListener newListener) {
        subscribe(() -> engine.subscription.set(topics), newListener);
    }

    void subscribe(Pattern topics, @Nullable ConsumerRebalanceListener newListener) {
        subscribe(() -> engine.subscription.set(topics), newListener);
    }

    private void subscribe(Runnable change, @Nullable ConsumerRebalanceListener newListener) {
        Group group = engine.requireGroup();
        synchronized (engine.monitor) {
            if (!engine.subscription.isActive() && !engine.feeds.isEmpty()) {
                throw mixedModes();
            }
            change.run();
            group.member().onSubscriptionChanged();
        }
        listener = newListener;
    }

    void assign(Collection<TopicPartition> partitions, long deadlineNanos) {
        synchronized (engine.monitor) {
            if (engine.subscription.isActive()) {
                throw mixedModes();
            }
            Set<TopicPartition> dropped = new HashSet<>(engine.feeds.partitions());
            dropped.removeAll(Set.copyOf(partitions));
            commits.drop(dropped, deadlineNanos);
            engine.feeds.add(partitions);
        }
    }

    /** Follows the group's latest word. The application must have come back for more. */
    void catchUp(Holdings holdings) {
        while (true) {
            Set<TopicPartition> surplus = Set.of();
            synchronized (engine.monitor) {
                if (!holdings.isSettled()) {
                    surplus = holdings.surplus();
                    take(holdings.acquire());
                }
            }
            if (!surplus.isEmpty()) {
                giveUp(surplus, System.nanoTime() + engine.settings.apiTimeoutNanos());
            } else if (!unannounced.isEmpty()) {
                if (listener != null) {
                    listener.onPartitionsAssigned(Set.copyOf(unannounced));
                }
                unannounced.clear();
            } else {
                return;
            }
        }
    }

    /**
     * Gives up everything. The application may be on its way out with an exception, so the records of its last poll are
     * taken back first: not even a commit in the listener covers them.
     */
    void leave(long deadlineNanos) {
        Set<TopicPartition> all;
        synchronized (engine.monitor) {
            all = engine.feeds.partitions();
            if (engine.feeds.rewind() && engine.settings.commitsAutomatically()) {
                LOG.info("The records of the last poll are not committed, and will be delivered again. If they were"
                        + " processed, call commitSync() before close().");
            }
        }
        try {
            giveUp(all, deadlineNanos);
        } finally {
            listener = null;
            leaveGroup(deadlineNanos);
        }
    }

    private void take(Set<TopicPartition> added) {
        if (!added.isEmpty()) {
            engine.feeds.add(added);
            unannounced.addAll(added);
        }
    }

    private void giveUp(Set<TopicPartition> partitions, long deadlineNanos) {
        unannounced.removeAll(partitions);
        try {
            if (listener != null && !partitions.isEmpty()) {
                if (areLost()) {
                    listener.onPartitionsLost(partitions);
                } else {
                    listener.onPartitionsRevoked(partitions);
                }
            }
        } finally {
            commitAndRelease(partitions, deadlineNanos);
        }
    }

    private boolean areLost() {
        synchronized (engine.monitor) {
            return engine.requireGroup().member().holdings().isLost();
        }
    }

    private void commitAndRelease(Set<TopicPartition> partitions, long deadlineNanos) {
        commits.drop(partitions, deadlineNanos);
        try {
            commits.flush(deadlineNanos);
        } finally {
            synchronized (engine.monitor) {
                if (engine.group != null) {
                    engine.group.member().holdings().release(partitions);
                }
            }
            engine.client.io().wakeUp();
        }
    }

    private void leaveGroup(long deadlineNanos) {
        Group group = engine.group;
        if (group != null) {
            synchronized (engine.monitor) {
                engine.subscription.set(Set.of());
                group.member().leave();
                group.member().onSubscriptionChanged();
                engine.monitor.awaitIgnoringWakeup(group.member()::hasLeft, deadlineNanos, "leaving the group");
            }
        }
    }

    private static IllegalStateException mixedModes() {
        return new IllegalStateException("A consumer either subscribes or is assigned. Call unsubscribe() to switch.");
    }
}
