package io.millrace.broker.group.state;

import io.millrace.broker.cluster.ClusterView;
import io.millrace.broker.cluster.Topic;
import io.millrace.broker.cluster.TopicNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.LongSupplier;
import java.util.function.Predicate;

/** Remembers which topics match a pattern. A topic never changes its name, so a pattern is tried only on new ones. */
final class PatternMatches {
    private static final int MAX_REMEMBERED_PATTERNS = 256;
    private static final long NO_VERSION = -1;

    private record Matches(long version, List<UUID> topicIds) {}

    private final ClusterView view;
    private final LongSupplier version;
    private final Map<String, Matches> byRegex = new HashMap<>();
    private final NavigableMap<Long, List<UUID>> topicsByArrival = new TreeMap<>();
    private Map<UUID, Long> arrivals = Map.of();
    private long listedVersion = NO_VERSION;

    PatternMatches(ClusterView view, LongSupplier version) {
        this.view = view;
        this.version = version;
    }

    /** Some may have been deleted just now. The empty pattern matches none. */
    List<UUID> of(String regex) {
        if (regex.isEmpty()) {
            return List.of();
        }
        listTopicsIfChanged();
        Matches known = byRegex.getOrDefault(regex, new Matches(NO_VERSION, List.of()));
        if (known.version() == listedVersion) {
            return known.topicIds();
        }
        List<UUID> topicIds = new ArrayList<>(known.topicIds());
        topicIds.removeIf(topicId -> !arrivals.containsKey(topicId));
        Predicate<String> pattern = TopicPattern.compile(regex);
        topicsByArrival.tailMap(known.version(), false).values().stream()
                .flatMap(List::stream)
                .map(view::topic)
                .filter(topic -> topic != null && pattern.test(topic.name()))
                .forEach(topic -> topicIds.add(topic.id()));
        if (known.version() == NO_VERSION && byRegex.size() >= MAX_REMEMBERED_PATTERNS) {
            byRegex.clear();
        }
        byRegex.put(regex, new Matches(listedVersion, topicIds));
        return topicIds;
    }

    /** Notes the version in which each topic was first seen. */
    private void listTopicsIfChanged() {
        long current = version.getAsLong();
        if (current == listedVersion) {
            return;
        }
        Map<UUID, Long> next = new HashMap<>();
        topicsByArrival.clear();
        for (Topic topic : view.topics()) {
            if (!TopicNames.isInternal(topic.name())) {
                Long arrival = arrivals.getOrDefault(topic.id(), current);
                next.put(topic.id(), arrival);
                topicsByArrival
                        .computeIfAbsent(arrival, first -> new ArrayList<>())
                        .add(topic.id());
            }
        }
        arrivals = next;
        listedVersion = current;
    }
}
