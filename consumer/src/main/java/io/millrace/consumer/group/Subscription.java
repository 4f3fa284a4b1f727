package io.millrace.consumer.group;

import io.millrace.client.Client;
import io.millrace.client.cluster.ClusterView;
import io.millrace.client.cluster.TopicInfo;
import io.millrace.client.error.BrokerException;
import io.millrace.consumer.runtime.Monitor;
import io.millrace.consumer.runtime.TopicWatch;
import io.millrace.spi.record.TopicPartition;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The topics that the application wants a share of, by names or by pattern. Guarded by the consumer's lock. */
public final class Subscription {
    private static final Logger LOG = LoggerFactory.getLogger(Subscription.class);

    private final Client client;
    private final Monitor monitor;
    private final TopicWatch.Interest interest;
    private final boolean excludesInternal;
    /** Each topic as it was at the first look after subscribing. */
    private final Map<String, TopicInfo> firstSeen = new HashMap<>();

    private final Set<String> missing = new HashSet<>();
    private Set<String> topics = Set.of();
    private @Nullable Pattern pattern;
    private @Nullable ClusterView lastView;

    public Subscription(Client client, Monitor monitor, TopicWatch watch, boolean excludesInternal) {
        this.client = client;
        this.monitor = monitor;
        this.excludesInternal = excludesInternal;
        interest = watch.newInterest();
    }

    public void set(Collection<String> names) {
        pattern = null;
        topics = Set.copyOf(names);
        firstSeen.keySet().retainAll(topics);
        missing.clear();
        lastView = null;
        interest.watch(topics);
    }

    public void set(Pattern names) {
        pattern = names;
        topics = topics.stream().filter(names.asMatchPredicate()).collect(Collectors.toUnmodifiableSet());
        lastView = null;
        interest.watchAll();
    }

    public boolean isActive() {
        return pattern != null || !topics.isEmpty();
    }

    /** The same object for as long as nothing changes. */
    public Set<String> topics() {
        return topics;
    }

    /** Whether the partition came into being after the first look at its topic. */
    public boolean isNew(TopicPartition partition) {
        TopicInfo then = firstSeen.get(partition.topic());
        TopicInfo now = interest.view().topic(partition.topic());
        return isActive()
                && hasLooked()
                && (then == null
                        || partition.partition() >= then.partitions().size()
                        || (now != null && !now.id().equals(then.id())));
    }

    boolean hasLooked() {
        return lastView != null;
    }

    /** On the I/O thread. */
    @SuppressWarnings("ReferenceEquality") // A view is the same object for as long as nothing changes.
    public void advance() {
        if (!missing.isEmpty()) {
            client.cluster().refresh();
        }
        if (!isActive() || !interest.isFresh() || interest.view() == lastView) {
            return;
        }
        ClusterView view = interest.view();
        if (pattern != null) {
            match(view, pattern);
        }
        missing.retainAll(topics);
        for (String name : topics) {
            TopicInfo topic = view.topic(name);
            if (topic != null) {
                check(topic);
                if (lastView == null) {
                    firstSeen.putIfAbsent(name, topic);
                }
            }
        }
        lastView = view;
    }

    private void match(ClusterView view, Pattern names) {
        Set<String> matches = view.topics().values().stream()
                .filter(topic -> !(excludesInternal && topic.internal()))
                .map(TopicInfo::name)
                .filter(names.asMatchPredicate())
                .collect(Collectors.toUnmodifiableSet());
        if (!matches.equals(topics)) {
            topics = matches;
        }
    }

    private void check(TopicInfo topic) {
        BrokerException failure = topic.failure();
        if (failure == null) {
            missing.remove(topic.name());
        } else if (!failure.isRetriable()) {
            monitor.report(failure);
        } else if (missing.add(topic.name())) {
            LOG.warn("{} The consumer waits for it.", failure.getMessage());
        }
    }
}
