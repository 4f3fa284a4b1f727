package io.millrace.consumer.runtime;

import io.millrace.client.Client;
import io.millrace.client.cluster.ClusterTracker;
import io.millrace.client.cluster.ClusterView;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/** Keeps in the cluster view the topics that any part of the consumer needs. Guarded by the consumer's lock. */
public final class TopicWatch {
    private final Client client;
    private final Set<Interest> interests = new HashSet<>();
    private Set<String> tracked = Set.of();
    private boolean hasChanged;

    public TopicWatch(Client client) {
        this.client = client;
    }

    public Interest newInterest() {
        return new Interest();
    }

    /** On the I/O thread. */
    public void advance() {
        if (!hasChanged) {
            return;
        }
        hasChanged = false;
        ClusterTracker cluster = client.cluster();
        Set<String> wanted = new HashSet<>();
        interests.forEach(interest -> wanted.addAll(interest.topics));
        tracked.stream().filter(topic -> !wanted.contains(topic)).forEach(cluster::untrack);
        wanted.forEach(cluster::track);
        tracked = wanted;
        cluster.trackAll(interests.stream().anyMatch(interest -> interest.wantsAll));
        for (Interest interest : interests) {
            if (interest.refresh == Interest.NOT_YET_ASKED) {
                interest.refresh = cluster.refreshFromNow();
            }
        }
    }

    /** The topics that one part needs. Each change of them asks for a new look at the cluster. */
    public final class Interest implements AutoCloseable {
        private static final long NOT_YET_ASKED = Long.MAX_VALUE;

        private Set<String> topics = Set.of();
        private boolean wantsAll;
        private long refresh;

        public void watch(Collection<String> names) {
            change(Set.copyOf(names), false);
        }

        public void watchAll() {
            change(Set.of(), true);
        }

        @Override
        public void close() {
            hasChanged |= interests.remove(this);
        }

        /** Whether {@link #view} comes from a question that was asked after the last change. */
        public boolean isFresh() {
            return client.cluster().hasRefreshed(refresh);
        }

        public ClusterView view() {
            return client.cluster().view();
        }

        private void change(Set<String> names, boolean all) {
            topics = names;
            wantsAll = all;
            refresh = NOT_YET_ASKED;
            interests.add(this);
            hasChanged = true;
            client.io().wakeUp();
        }
    }
}
