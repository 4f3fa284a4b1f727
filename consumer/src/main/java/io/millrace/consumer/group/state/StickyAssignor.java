package io.millrace.consumer.group.state;

import io.millrace.spi.record.TopicPartition;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Shares partitions evenly among the members of a classic group, and leaves each where it is unless balance needs it
 * elsewhere. One that must move is given to nobody in this round: its owner lets go and asks for another.
 */
final class StickyAssignor {
    private static final Comparator<Share> LIGHTEST_FIRST =
            Comparator.<Share>comparingInt(share -> share.size).thenComparing(share -> share.member.memberId());

    private final List<Share> shares;
    private final Map<TopicPartition, Share> owners = new HashMap<>();
    /** Claimed twice in one generation. Both must let go before anyone gets it. */
    private final Set<TopicPartition> disputed = new HashSet<>();

    private StickyAssignor(List<Applicant> applicants) {
        shares = applicants.stream().map(Share::new).toList();
    }

    static Map<String, Set<TopicPartition>> assign(List<Applicant> applicants, Map<String, Integer> partitionCounts) {
        StickyAssignor assignor = new StickyAssignor(applicants);
        assignor.settleClaims();
        assignor.place(partitionCounts);
        assignor.balance();
        return assignor.withoutThoseInTransit();
    }

    private void settleClaims() {
        for (Share share : shares) {
            for (TopicPartition partition : share.member.claimed()) {
                Share rival = owners.get(partition);
                if (rival == null || rival.member.generation() < share.member.generation()) {
                    owners.put(partition, share);
                    disputed.remove(partition);
                } else if (rival.member.generation() == share.member.generation()) {
                    disputed.add(partition);
                }
            }
        }
    }

    private void place(Map<String, Integer> partitionCounts) {
        Map<String, Deque<TopicPartition>> homeless = new TreeMap<>();
        partitionCounts.forEach((topic, count) -> {
            for (int index = 0; index < count; index++) {
                TopicPartition partition = new TopicPartition(topic, index);
                Share owner = owners.get(partition);
                if (owner != null && owner.wants(topic)) {
                    owner.add(partition);
                } else {
                    homeless.computeIfAbsent(topic, name -> new ArrayDeque<>()).add(partition);
                }
            }
        });
        homeless.forEach((topic, partitions) -> {
            Queue<Share> takers = new PriorityQueue<>(LIGHTEST_FIRST);
            shares.stream().filter(share -> share.wants(topic)).forEach(takers::add);
            while (!partitions.isEmpty() && !takers.isEmpty()) {
                Share lightest = takers.remove();
                lightest.add(partitions.remove());
                takers.add(lightest);
            }
        });
    }

    /** Ends, because each move lowers the sum of the squared sizes. */
    private void balance() {
        NavigableSet<Share> bySize = new TreeSet<>(LIGHTEST_FIRST);
        bySize.addAll(shares);
        boolean moved = true;
        while (moved) {
            moved = moveOne(bySize);
        }
    }

    private static boolean moveOne(NavigableSet<Share> bySize) {
        for (Share giver : bySize.descendingSet()) {
            for (Share taker : bySize) {
                if (giver.size - taker.size < 2) {
                    break;
                }
                for (String topic : giver.byTopic.keySet()) {
                    if (taker.wants(topic)) {
                        bySize.removeAll(List.of(giver, taker));
                        taker.add(giver.removeNewest(topic));
                        return bySize.addAll(List.of(giver, taker));
                    }
                }
            }
        }
        return false;
    }

    private Map<String, Set<TopicPartition>> withoutThoseInTransit() {
        Map<String, Set<TopicPartition>> result = new TreeMap<>();
        for (Share share : shares) {
            Set<TopicPartition> granted = new HashSet<>();
            share.byTopic.values().forEach(granted::addAll);
            granted.removeIf(
                    partition -> disputed.contains(partition) || !share.equals(owners.getOrDefault(partition, share)));
            result.put(share.member.memberId(), granted);
        }
        return result;
    }

    /** What one member is to have in the end. */
    private static final class Share {
        private final Applicant member;
        private final Map<String, Deque<TopicPartition>> byTopic = new TreeMap<>();
        private int size;

        Share(Applicant member) {
            this.member = member;
        }

        boolean wants(String topic) {
            return member.topics().contains(topic);
        }

        void add(TopicPartition partition) {
            byTopic.computeIfAbsent(partition.topic(), topic -> new ArrayDeque<>())
                    .push(partition);
            size++;
        }

        /** The newest is the least likely to be one that the member already reads. */
        TopicPartition removeNewest(String topic) {
            Deque<TopicPartition> partitions = byTopic.getOrDefault(topic, new ArrayDeque<>());
            TopicPartition newest = partitions.pop();
            if (partitions.isEmpty()) {
                byTopic.remove(topic);
            }
            size--;
            return newest;
        }
    }
}
