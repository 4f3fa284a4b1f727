package io.millrace.broker.group.state;

import io.millrace.protocol.Defaults;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a member holds, and what it is meant to. Nothing in it is ever changed. Partitions map to the epoch in which the
 * member got them. A member that is in the group's epoch has been granted nothing outside its target.
 *
 * @param previousEpoch the one that the member still believes in if the news of {@code epoch} was lost
 * @param granted what the member was told to use
 * @param revoking what it was told to give up, and may still be using
 * @param fromLeader the assignment in a classic group, which has no other
 */
public record Holding(
        int epoch,
        int previousEpoch,
        NavigableMap<TopicPartition, Integer> granted,
        NavigableMap<TopicPartition, Integer> revoking,
        NavigableSet<TopicPartition> target,
        ByteBuffer fromLeader) {

    /** The epoch of a static member that has stopped, and whose partitions wait for its successor. */
    static final int AWAY = -2;

    private static final NavigableMap<TopicPartition, Integer> NOTHING = Collections.emptyNavigableMap();
    static final Holding NONE = classic(0, Defaults.NO_BYTES);

    static Holding classic(int generation, byte[] assignment) {
        return new Holding(
                generation, 0, NOTHING, NOTHING, Collections.emptyNavigableSet(), ByteBuffer.wrap(assignment));
    }

    boolean isSettled(int groupEpoch) {
        return epoch == groupEpoch && revoking.isEmpty() && granted.size() == target.size();
    }

    /** The epoch since which the member may have been using a partition, or null if it has not. */
    @Nullable
    Integer since(TopicPartition partition) {
        Integer since = granted.get(partition);
        return since != null ? since : revoking.get(partition);
    }

    /** A member that is away uses nothing, so what it must give up is free at once. */
    Holding withTarget(NavigableSet<TopicPartition> next) {
        return new Holding(
                epoch, previousEpoch, epoch == AWAY ? grantedIf(next::contains) : granted, revoking, next, fromLeader);
    }

    Holding away() {
        return new Holding(AWAY, 0, granted, NOTHING, target, fromLeader).withTarget(target);
    }

    /** For the next process of a static member. */
    Holding inherited() {
        return epoch == AWAY ? new Holding(0, 0, granted, revoking, target, fromLeader) : this;
    }

    /**
     * One move towards the target. A member first gives up what it must, in its old epoch. Only then does it enter the
     * group's epoch, and get what nobody else holds.
     *
     * @param knownEpoch the epoch that the member believes in
     * @param inUse what the member says that it uses, or null if it does not say
     */
    Holding reconcile(
            int groupEpoch,
            int knownEpoch,
            @Nullable Set<TopicPartition> inUse,
            Predicate<TopicPartition> isHeldByAnother) {
        if (mayUseAny(revoking, inUse)) {
            return this;
        }
        NavigableMap<TopicPartition, Integer> kept = grantedIf(target::contains);
        NavigableMap<TopicPartition, Integer> surplus = grantedIf(partition -> !target.contains(partition));
        if (mayUseAny(surplus, inUse)) {
            return new Holding(epoch, previousEpoch, kept, surplus, target, fromLeader);
        }
        for (TopicPartition partition : target) {
            if (!kept.containsKey(partition) && !isHeldByAnother.test(partition)) {
                kept.put(partition, groupEpoch);
            }
        }
        return new Holding(
                groupEpoch, epoch == groupEpoch ? previousEpoch : knownEpoch, kept, NOTHING, target, fromLeader);
    }

    private static boolean mayUseAny(Map<TopicPartition, Integer> partitions, @Nullable Set<TopicPartition> inUse) {
        return !partitions.isEmpty()
                && (inUse == null || partitions.keySet().stream().anyMatch(inUse::contains));
    }

    private NavigableMap<TopicPartition, Integer> grantedIf(Predicate<TopicPartition> condition) {
        NavigableMap<TopicPartition, Integer> chosen = new TreeMap<>(granted);
        chosen.keySet().removeIf(condition.negate());
        return chosen;
    }
}
