package io.millrace.broker.group.state;

import io.millrace.broker.coordinator.Step;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** In a group on the consumer protocol, sets each member's target and moves the members towards theirs. */
final class Reconciler {
    private static final long HASH_MULTIPLIER = 0x9E3779B97F4A7C15L;

    private final GroupTable table;
    private final SubscribedTopics topics;

    Reconciler(GroupTable table, SubscribedTopics topics) {
        this.table = table;
        this.topics = topics;
    }

    /**
     * Begins a new epoch with new targets if the members or their topics have changed. It costs nothing otherwise, so
     * every heartbeat calls it, and nobody needs to tell a group of a new topic or partition.
     */
    void retarget(Group group, boolean membersChanged, Step<GroupRecord> step) {
        long version = topics.version();
        if (!membersChanged && group.isAssignedFor(version)) {
            return;
        }
        SubscribedTopics.Resolved wanted = topics.resolve(group.members());
        long hash = hashOf(wanted.partitionCounts());
        if (membersChanged || hash != group.header().topicsHash()) {
            Assignor assignor = Assignor.electedBy(group.members());
            List<Member> members = List.copyOf(group.members());
            List<Assignor.Seat> seats = members.stream()
                    .map(member -> new Assignor.Seat(
                            wanted.topicsOf(member), group.holdingOf(member).target()))
                    .toList();
            List<NavigableSet<TopicPartition>> targets = assignor.assign(seats, wanted.partitionCounts());
            group.write(group.header().nextEpoch(assignor.protocolName(), hash, step.wallMillis()), step);
            for (int at = 0; at < members.size(); at++) {
                Member member = members.get(at);
                group.write(member, group.holdingOf(member).withTarget(targets.get(at)), step);
            }
        }
        group.onAssignedFor(version);
    }

    /** Stored, so that a restart sees whether the topics changed meanwhile. */
    private static long hashOf(NavigableMap<UUID, Integer> partitionCounts) {
        long hash = 1;
        for (Map.Entry<UUID, Integer> topic : partitionCounts.entrySet()) {
            hash = hash * HASH_MULTIPLIER + topic.getKey().getMostSignificantBits();
            hash = hash * HASH_MULTIPLIER + topic.getKey().getLeastSignificantBits();
            hash = hash * HASH_MULTIPLIER + topic.getValue();
        }
        return hash;
    }

    /** Takes the step of {@link Holding#reconcile}, and times a member that has to give partitions up. */
    Holding reconcile(
            Group group, Member member, int knownEpoch, @Nullable Set<TopicPartition> inUse, Step<GroupRecord> step) {
        Holding before = group.holdingOf(member);
        if (before.isSettled(group.epoch())) {
            return before;
        }
        Holding after = preview(group, before, knownEpoch, inUse);
        group.write(member, after, step);
        if (!after.revoking().equals(before.revoking())) {
            member.onAction();
        }
        if (!after.revoking().isEmpty()) {
            expectAction(group, member, step);
        }
        return after;
    }

    /** Whether {@link #reconcile} has news for a member. */
    boolean hasNews(Group group, Member member) {
        Holding holding = group.holdingOf(member);
        return !holding.isSettled(group.epoch())
                && (!holding.revoking().isEmpty()
                        || !preview(group, holding, holding.epoch(), null).equals(holding));
    }

    void expectAction(Group group, Member member, Step<GroupRecord> step) {
        member.expectAction(step.nowMillis());
        table.reviewBy(group, member.deadline());
    }

    private static Holding preview(Group group, Holding holding, int knownEpoch, @Nullable Set<TopicPartition> inUse) {
        return holding.reconcile(
                group.epoch(), knownEpoch, inUse, partition -> group.isHeldByAnother(partition, holding));
    }
}
