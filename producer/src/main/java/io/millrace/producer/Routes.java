package io.millrace.producer;

import io.millrace.client.cluster.ClusterTracker;
import io.millrace.client.cluster.ClusterView;
import io.millrace.client.cluster.Node;
import io.millrace.client.cluster.PartitionInfo;
import io.millrace.client.cluster.TopicInfo;
import io.millrace.client.config.Address;
import io.millrace.client.network.BrokerLink;
import io.millrace.client.network.Network;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps each partition pointed at its leader, and the cluster asked about the topics in use. Owned by the I/O thread. */
final class Routes {
    private final Shared shared;
    private final ClusterTracker cluster;
    private final Accumulator accumulator;
    private final Function<BrokerLink, BrokerSender> newSender;
    private final Map<Address, BrokerSender> brokers = new LinkedHashMap<>();
    private final Set<Topic> awaited = new HashSet<>();
    private @Nullable ClusterView applied;
    private long idleCheckNanos;

    Routes(Shared shared, Accumulator accumulator, Function<BrokerLink, BrokerSender> newSender) {
        this.shared = shared;
        this.cluster = shared.client.cluster();
        this.accumulator = accumulator;
        this.newSender = newSender;
        idleCheckNanos = System.nanoTime() + shared.settings.topicIdleNanos();
    }

    Collection<BrokerSender> brokers() {
        return brokers.values();
    }

    /** Has the cluster asked about a topic, again if need be. */
    void ask(Topic topic) {
        topic.used = true;
        cluster.track(topic.name());
        cluster.refresh();
        // The view may hold it from before it fell idle, and then no answer would change the view.
        TopicInfo info = cluster.view().topic(topic.name());
        if (info != null && !topic.knows(Draft.UNPLACED) && topic.failure() == null) {
            applied = null;
            shared.client.io().wakeUp();
        }
    }

    /** Returns whether leaders may have changed. If so, no partition is in any broker's line any more. */
    @SuppressWarnings("ReferenceEquality") // A view that has changed is another object.
    boolean poll(long nowNanos) {
        ClusterView view = cluster.view();
        boolean changed = view != applied;
        if (changed) {
            applied = view;
            brokers.values().forEach(BrokerSender::clear);
            accumulator.topics().forEach(topic -> apply(view, topic));
        }
        awaited.removeIf(topic -> !topic.isAwaited());
        for (Topic topic = accumulator.pollAsked(); topic != null; topic = accumulator.pollAsked()) {
            awaited.add(topic);
        }
        awaited.forEach(this::ask);
        if (shared.client.io().isDue(idleCheckNanos, nowNanos)) {
            idleCheckNanos = nowNanos + shared.settings.topicIdleNanos();
            accumulator.topics().forEach(this::forgetIfIdle);
        }
        return changed;
    }

    private void apply(ClusterView view, Topic topic) {
        topic.update(view.topic(topic.name()));
        for (PartitionSender partition : topic.senders()) {
            PartitionInfo info = view.partition(partition.partition());
            Node leader = info == null ? null : info.leader();
            partition.leader(
                    leader == null
                            ? null
                            : brokers.computeIfAbsent(
                                    leader.address(),
                                    address -> newSender.apply(shared.client.link(leader, Network.Lane.DATA))));
        }
    }

    /** Or refreshes would ask about it for ever, and create it again after it was deleted. */
    private void forgetIfIdle(Topic topic) {
        if (!topic.used && topic.senders().stream().allMatch(partition -> partition.oldest() == null)) {
            cluster.untrack(topic.name());
            topic.forgetLayout();
        }
        topic.used = false;
    }
}
