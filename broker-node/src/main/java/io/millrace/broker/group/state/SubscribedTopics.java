package io.millrace.broker.group.state;

import io.millrace.broker.cluster.ClusterView;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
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

    /** The topics of some members. Equal subscriptions share one set. */
    record Resolved(Map<Subscription, Set<UUID>> bySubscription, NavigableMap<UUID, Integer> partitionCounts) {
        Set<UUID> topicsOf(Member member) {
            return bySubscription.getOrDefault(member.subscription(), Set.of());
        }
    }

    private final ClusterView view;
    private final LongSupplier version;
    private final PatternMatches matches;

    SubscribedTopics(ClusterView view, LongSupplier version) {
        this.view = view;
        this.version = version;
        this.matches = new PatternMatches(view, version);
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
        Stream.concat(
                        subscription.names().stream().map(view::topic),
                        matches.of(subscription.regex()).stream().map(view::topic))
                .filter(Objects::nonNull)
                .forEach(topic -> {
                    ids.add(topic.id());
                    resolved.partitionCounts()
                            .put(topic.id(), topic.partitions().size());
                });
        return ids;
    }
}
