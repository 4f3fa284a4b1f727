package io.millrace.broker.group.state;

import static io.millrace.broker.cluster.Refusals.quote;
import static io.millrace.broker.cluster.Refusals.refusal;

import io.millrace.broker.coordinator.Step;
import io.millrace.broker.group.state.Header.Phase;
import io.millrace.protocol.ErrorCode;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;

/** Moves a running group between the protocols. It is on the consumer protocol while any of its members is. */
final class Migration {
    private final ConsumerBytes bytes;

    Migration(ConsumerBytes bytes) {
        this.bytes = bytes;
    }

    /** Each member keeps what its leader gave it. The caller goes on to set new targets. */
    void toConsumer(Group group, Step<GroupRecord> step) {
        if (group.isOnConsumerProtocol()) {
            return;
        }
        for (Member member : group.members()) {
            group.write(member, converted(group, member), step);
        }
        group.members().forEach(member -> member.refuseWaiting(GroupErrors.rebalancing(), step));
        group.write(group.header().withProtocolType(ConsumerBytes.PROTOCOL_TYPE).inPhase(Phase.CONSUMER), step);
    }

    private Holding converted(Group group, Member member) {
        Holding old = group.holdingOf(member);
        NavigableSet<TopicPartition> assigned = bytes.assigned(old.fromLeader().array());
        if (!group.header().protocolType().equals(ConsumerBytes.PROTOCOL_TYPE)
                || member.subscription() == null
                || assigned == null) {
            throw refusal(
                    ErrorCode.GROUP_ID_NOT_FOUND,
                    "Group %s has members that are not plain consumers, so it cannot move to the consumer protocol."
                            + " Use group.protocol=classic, or another group.",
                    quote(group.id()));
        }
        NavigableMap<TopicPartition, Integer> granted = new TreeMap<>();
        assigned.forEach(partition -> granted.put(partition, old.epoch()));
        // A cooperative member may still be using what its last assignment took away.
        NavigableMap<TopicPartition, Integer> revoking = new TreeMap<>();
        bytes.inUseBy(member).stream()
                .filter(partition -> !assigned.contains(partition))
                .forEach(partition -> revoking.put(partition, old.epoch()));
        return new Holding(group.epoch(), old.epoch(), granted, revoking, assigned, Holding.NONE.fromLeader());
    }

    /** The members then rebalance, so that one of them becomes the leader and watches the topics. */
    void toClassicIfAllAre(Group group, Step<GroupRecord> step) {
        if (!group.isOnConsumerProtocol()
                || group.members().isEmpty()
                || !group.members().stream().allMatch(Member::isClassic)) {
            return;
        }
        for (Member member : group.members()) {
            Holding old = group.holdingOf(member);
            member.onAction();
            group.write(
                    member,
                    Holding.classic(old.epoch(), bytes.assignment(old.granted().keySet())),
                    step);
        }
        group.write(group.header().joining(step.wallMillis()), step);
    }
}
