package io.millrace.broker.group.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class AssignorTest {
    private final NavigableMap<UUID, Integer> topics = new TreeMap<>();
    private List<Assignor.Seat> seats = new ArrayList<>();

    private void addSeat(Set<UUID> wanted) {
        seats.add(new Assignor.Seat(wanted, new TreeSet<>()));
    }

    /** Assigns, checks that every wanted partition has one willing owner, and returns how many changed hands. */
    private int assign(Assignor assignor) {
        NavigableMap<UUID, Integer> wanted = new TreeMap<>(topics);
        wanted.keySet()
                .removeIf(id -> seats.stream().noneMatch(seat -> seat.topics().contains(id)));
        List<NavigableSet<TopicPartition>> targets = assignor.assign(seats, wanted);
        List<Assignor.Seat> next = new ArrayList<>();
        int moved = 0;
        for (Assignor.Seat seat : seats) {
            NavigableSet<TopicPartition> target = targets.get(next.size());
            assertThat(target)
                    .allMatch(each ->
                            seat.topics().contains(each.topicId()) && each.index() < topics.get(each.topicId()));
            moved += (int) seat.previous().stream()
                    .filter(each -> !target.contains(each))
                    .count();
            next.add(new Assignor.Seat(seat.topics(), target));
        }
        assertThat(targets.stream().flatMap(Set::stream).toList())
                .doesNotHaveDuplicates()
                .hasSize(wanted.values().stream().mapToInt(count -> count).sum());
        seats = next;
        return moved;
    }

    private void changeSomething(Random random, Supplier<Set<UUID>> subscription) {
        switch (random.nextInt(4)) {
            case 0 -> topics.merge(new UUID(0, random.nextInt(topics.size())), 1 + random.nextInt(5), Integer::sum);
            case 1 -> seats.remove(random.nextInt(seats.size()));
            default -> addSeat(subscription.get());
        }
        if (seats.isEmpty()) {
            addSeat(subscription.get());
        }
    }

    private Random createTopics(long seed) {
        var random = new Random(seed);
        topics.clear();
        seats.clear();
        IntStream.rangeClosed(0, random.nextInt(5)).forEach(id -> topics.put(new UUID(0, id), 1 + random.nextInt(20)));
        return random;
    }

    @Property(tries = 100, seed = "1")
    void uniformIsBalancedAndMovesOnlyWhatItMust(@ForAll long seed) {
        Random random = createTopics(seed);
        addSeat(topics.keySet());
        for (int round = 0; round < 20; round++) {
            changeSomething(random, topics::keySet);
            int fewestMoves = fewestMoves();

            assertThat(assign(Assignor.UNIFORM)).isEqualTo(fewestMoves);
            var sizes = seats.stream().mapToInt(seat -> seat.previous().size()).summaryStatistics();
            assertThat(sizes.getMax() - sizes.getMin()).isLessThanOrEqualTo(1);
        }
    }

    /** What must go if the fullest members are the ones that get the remainder. */
    private int fewestMoves() {
        int total = topics.values().stream().mapToInt(count -> count).sum();
        List<Integer> sizes = seats.stream()
                .map(seat -> seat.previous().size())
                .sorted(Comparator.reverseOrder())
                .toList();
        return IntStream.range(0, sizes.size())
                .map(at -> Math.max(0, sizes.get(at) - total / sizes.size() - (at < total % sizes.size() ? 1 : 0)))
                .sum();
    }

    @Property(tries = 100, seed = "2")
    void withDifferentSubscriptionsNoSingleMoveWouldImproveTheBalance(@ForAll long seed) {
        Random random = createTopics(seed);
        addSeat(Set.of());
        for (int round = 0; round < 20; round++) {
            changeSomething(
                    random,
                    () -> topics.keySet().stream()
                            .filter(id -> random.nextBoolean())
                            .collect(Collectors.toSet()));
            assign(Assignor.UNIFORM);

            for (Assignor.Seat giver : seats) {
                assertThat(seats)
                        .noneMatch(taker ->
                                taker.previous().size() + 1 < giver.previous().size()
                                        && giver.previous().stream()
                                                .anyMatch(each -> taker.topics().contains(each.topicId())));
            }
            assertThat(assign(Assignor.UNIFORM)).isZero();
        }
    }

    @Test
    void uniformSpreadsEachTopic() {
        topics.putAll(Map.of(new UUID(0, 0), 10, new UUID(0, 1), 10));
        addSeat(topics.keySet());
        assign(Assignor.UNIFORM);
        addSeat(topics.keySet());
        assign(Assignor.UNIFORM);

        assertThat(TopicPartition.byTopic(seats.get(1).previous(), (id, indexes) -> indexes.size()))
                .containsExactly(5, 5);
    }

    @Test
    void rangeGivesAMemberTheSameIndexesOfLikeTopicsAndMovesOnlyWhatANewcomerGets() {
        topics.putAll(Map.of(new UUID(0, 0), 12, new UUID(0, 1), 12));
        addSeat(topics.keySet());
        assign(Assignor.RANGE);
        for (int members = 2; members <= 12; members++) {
            addSeat(topics.keySet());

            assertThat(assign(Assignor.RANGE)).isEqualTo(2 * (12 / members));
            assertThat(seats).allSatisfy(seat -> {
                var indexes = TopicPartition.byTopic(seat.previous(), (id, ofTopic) -> ofTopic);
                assertThat(indexes.get(0)).isEqualTo(indexes.get(1));
            });
        }
    }

    @Test
    void sharesTenThousandPartitionsAmongTwoHundredMembers() {
        IntStream.range(0, 100).forEach(id -> topics.put(new UUID(0, id), 100));
        addSeat(topics.keySet());
        assign(Assignor.UNIFORM);
        IntStream.range(1, 200).forEach(count -> addSeat(topics.keySet()));

        assertThat(assign(Assignor.UNIFORM)).isEqualTo(9950);
    }
}
