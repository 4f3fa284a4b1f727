package io.millrace.broker.group.state;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The range assignor, for joins: among topics with the same subscribers and the same number of partitions, one member
 * gets the same index of each. A member's indexes need not be adjacent, which lets it keep them as others come and go.
 */
final class RangeAssignment {
    private record Family(int partitionCount, List<Integer> seatPositions) {}

    private RangeAssignment() {}

    static List<NavigableSet<TopicPartition>> compute(
            List<Assignor.Seat> seats, NavigableMap<UUID, Integer> partitionCounts) {
        Map<Family, List<UUID>> families = new LinkedHashMap<>();
        partitionCounts.forEach((topicId, count) -> {
            List<Integer> positions = IntStream.range(0, seats.size())
                    .filter(position -> seats.get(position).topics().contains(topicId))
                    .boxed()
                    .toList();
            families.computeIfAbsent(new Family(count, positions), first -> new ArrayList<>())
                    .add(topicId);
        });
        List<NavigableSet<TopicPartition>> targets = Stream.<NavigableSet<TopicPartition>>generate(TreeSet::new)
                .limit(seats.size())
                .toList();
        families.forEach((family, topics) -> share(family, topics, seats, targets));
        return targets;
    }

    /** Shares out the family's first topic, as if each member had had of it what it had of any, and copies that. */
    private static void share(
            Family family, List<UUID> topics, List<Assignor.Seat> seats, List<NavigableSet<TopicPartition>> targets) {
        UUID model = topics.get(0);
        List<Assignor.Seat> subscribers = new ArrayList<>();
        for (int position : family.seatPositions()) {
            NavigableSet<TopicPartition> previous = new TreeSet<>();
            for (UUID topicId : topics) {
                seats.get(position)
                        .previous()
                        .subSet(new TopicPartition(topicId, 0), new TopicPartition(topicId, family.partitionCount()))
                        .forEach(partition -> previous.add(new TopicPartition(model, partition.index())));
            }
            subscribers.add(new Assignor.Seat(Set.of(model), previous));
        }
        List<NavigableSet<TopicPartition>> shares =
                new UniformAssignment(subscribers, new TreeMap<>(Map.of(model, family.partitionCount()))).compute();
        for (int at = 0; at < shares.size(); at++) {
            NavigableSet<TopicPartition> target =
                    targets.get(family.seatPositions().get(at));
            for (TopicPartition partition : shares.get(at)) {
                topics.forEach(topicId -> target.add(new TopicPartition(topicId, partition.index())));
            }
        }
    }
}
