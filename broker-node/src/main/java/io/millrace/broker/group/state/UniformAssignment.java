package io.millrace.broker.group.state;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One run of the uniform assignor. Members keep what they had, free partitions go to whoever has the fewest, and then
 * partitions move from the fullest until no member has two more than another that could take one of them.
 */
final class UniformAssignment {
    /** Enough to spread each topic over the members, without making a move cost as much as there are topics. */
    private static final int TOPICS_COMPARED_PER_MOVE = 32;

    private static final class Share implements Comparable<Share> {
        final int position;
        final NavigableMap<UUID, ArrayDeque<Integer>> indexesByTopic = new TreeMap<>();

        /** The shares with the same subscription, this one included, emptiest first. */
        final NavigableSet<Share> peers;

        int size;

        Share(int position, NavigableSet<Share> peers) {
            this.position = position;
            this.peers = peers;
        }

        void add(UUID topicId, int index) {
            indexesByTopic.computeIfAbsent(topicId, first -> new ArrayDeque<>()).addLast(index);
            resize(1);
        }

        int removeOneOf(UUID topicId) {
            ArrayDeque<Integer> indexes = Objects.requireNonNull(indexesByTopic.get(topicId));
            if (indexes.size() == 1) {
                indexesByTopic.remove(topicId);
            }
            resize(-1);
            return indexes.removeLast();
        }

        private void resize(int change) {
            boolean isRanked = peers.remove(this);
            size += change;
            if (isRanked) {
                peers.add(this);
            }
        }

        int countOf(UUID topicId) {
            ArrayDeque<Integer> indexes = indexesByTopic.get(topicId);
            return indexes == null ? 0 : indexes.size();
        }

        NavigableSet<TopicPartition> partitions() {
            return TopicPartition.setOf(
                    List.copyOf(indexesByTopic.entrySet()), Map.Entry::getKey, topic -> List.copyOf(topic.getValue()));
        }

        @Override
        public int compareTo(Share other) {
            return size != other.size ? Integer.compare(size, other.size) : Integer.compare(position, other.position);
        }
    }

    private final List<Assignor.Seat> seats;
    private final NavigableMap<UUID, Integer> partitionCounts;
    private final List<Share> shares = new ArrayList<>();
    private final Map<UUID, List<NavigableSet<Share>>> subscribers = new HashMap<>();

    UniformAssignment(List<Assignor.Seat> seats, NavigableMap<UUID, Integer> partitionCounts) {
        this.seats = seats;
        this.partitionCounts = partitionCounts;
        Map<Set<UUID>, NavigableSet<Share>> bySubscription = new HashMap<>();
        for (Assignor.Seat seat : seats) {
            shares.add(new Share(shares.size(), bySubscription.computeIfAbsent(seat.topics(), this::newPeers)));
        }
    }

    private NavigableSet<Share> newPeers(Set<UUID> topics) {
        NavigableSet<Share> peers = new TreeSet<>();
        topics.forEach(topicId ->
                subscribers.computeIfAbsent(topicId, first -> new ArrayList<>()).add(peers));
        return peers;
    }

    List<NavigableSet<TopicPartition>> compute() {
        placeAllBut(keepPrevious());
        boolean moved = true;
        while (moved) {
            moved = level();
        }
        return shares.stream().map(Share::partitions).toList();
    }

    private Set<TopicPartition> keepPrevious() {
        Set<TopicPartition> kept = new HashSet<>();
        for (Share share : shares) {
            Assignor.Seat seat = seats.get(share.position);
            for (TopicPartition partition : seat.previous()) {
                if (seat.topics().contains(partition.topicId())
                        && partition.index() >= 0
                        && partition.index() < partitionCounts.getOrDefault(partition.topicId(), 0)
                        && kept.add(partition)) {
                    share.add(partition.topicId(), partition.index());
                }
            }
            share.peers.add(share);
        }
        return kept;
    }

    private void placeAllBut(Set<TopicPartition> kept) {
        partitionCounts.forEach((topicId, count) -> {
            for (int index = 0; index < count; index++) {
                if (!kept.contains(new TopicPartition(topicId, index))) {
                    emptiestFor(topicId).add(topicId, index);
                }
            }
        });
    }

    private Share emptiestFor(UUID topicId) {
        Share emptiest = null;
        for (NavigableSet<Share> peers : subscribers.getOrDefault(topicId, List.of())) {
            if (emptiest == null || peers.first().compareTo(emptiest) < 0) {
                emptiest = peers.first();
            }
        }
        return Objects.requireNonNull(emptiest);
    }

    /** Lets each share give until it cannot, the fullest first. Returns whether anything moved. */
    private boolean level() {
        boolean moved = false;
        NavigableSet<Share> givers = new TreeSet<>(shares);
        while (!givers.isEmpty()) {
            Share giver = Objects.requireNonNull(givers.pollLast());
            UUID topicId = topicToGive(giver);
            if (topicId != null) {
                Share taker = emptiestFor(topicId);
                givers.remove(taker);
                taker.add(topicId, giver.removeOneOf(topicId));
                givers.add(taker);
                givers.add(giver);
                moved = true;
            }
        }
        return moved;
    }

    /** Of the topics that a much emptier share could take, the one of which the giver has the most more than it. */
    private @Nullable UUID topicToGive(Share giver) {
        UUID best = null;
        int bestLead = Integer.MIN_VALUE;
        int compared = 0;
        for (UUID topicId : giver.indexesByTopic.keySet()) {
            Share taker = emptiestFor(topicId);
            if (taker.size + 1 < giver.size) {
                int lead = giver.countOf(topicId) - taker.countOf(topicId);
                if (lead > bestLead) {
                    best = topicId;
                    bestLead = lead;
                }
                if (++compared == TOPICS_COMPARED_PER_MOVE) {
                    break;
                }
            }
        }
        return best;
    }
}
