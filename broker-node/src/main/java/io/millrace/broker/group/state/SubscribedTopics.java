package io.millrace.broker.group.state;

import io.millrace.broker.cluster.ClusterView;
import io.millrace.broker.cluster.Topic;
import io.millrace.broker.cluster.TopicNames;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the topics that subscriptions mean at present. */
final class SubscribedTopics {
    private static final int MAX_REMEMBERED_PATTERNS = 256;

    /** The topics of some members. Equal subscriptions share one set. */
    record Resolved(Map<Subscription, Set<UUID>> bySubscription, NavigableMap<UUID, Integer> partitionCounts) {
        Set<UUID> topicsOf(Member member) {
            return bySubscription.getOrDefault(member.subscription(), Set.of());
        }
    }

    private final ClusterView view;
    private final LongSupplier version;
    private final Map<String, List<Topic>> matchesByRegex = new HashMap<>();
    private long matchedVersion;

    SubscribedTopics(ClusterView view, LongSupplier version) {
        this.view = view;
        this.version = version;
    }

    long version() {
        return version.getAsLong();
    }

    Resolved resolve(Collection<Member> members) {
        var resolved = new Resolved(new HashMap<>(), new TreeMap<>());
        for (Member member : members) {
            Subscription subscription = member.subscription();
            if (subscription != null) {
                resolved.bySubscription().computeIfAbsent(subscription, first -> idsOf(first, resolved));
            }
        }
        return resolved;
    }

    /** Which topics a group's members may be reading: all, if the members are not consumers. */
    Predicate<UUID> inUseBy(Group group) {
        boolean isKnown = group.members().stream()
                .allMatch(member -> group.header().protocolType().equals(ConsumerBytes.PROTOCOL_TYPE)
                        && member.subscription() != null);
        return isKnown ? resolve(group.members()).partitionCounts()::containsKey : topicId -> true;
    }

    private Set<UUID> idsOf(Subscription subscription, Resolved resolved) {
        Set<UUID> ids = new HashSet<>();
        Stream.concat(subscription.names().stream().map(view::topic), matching(subscription.regex()).stream())
                .filter(Objects::nonNull)
                .forEach(topic -> {
                    ids.add(topic.id());
                    resolved.partitionCounts()
                            .put(topic.id(), topic.partitions().size());
                });
        return ids;
    }

    private List<Topic> matching(String regex) {
        if (regex.isEmpty()) {
            return List.of();
        }
        long current = version();
        if (current != matchedVersion || matchesByRegex.size() >= MAX_REMEMBERED_PATTERNS) {
            matchesByRegex.clear();
            matchedVersion = current;
        }
        return matchesByRegex.computeIfAbsent(regex, unknown -> {
            Predicate<String> pattern = TopicPattern.compile(regex);
            return view.topics().stream()
                    .filter(topic -> !TopicNames.isInternal(topic.name()) && pattern.test(topic.name()))
                    .toList();
        });
    }
}
