package io.millrace.broker.group.state;

import io.millrace.broker.coordinator.Step;
import io.millrace.protocol.message.JoinGroupResponse;
import io.millrace.protocol.message.SyncGroupRequest;
import io.millrace.protocol.message.SyncGroupResponse;

/**
 * Serves a classic member in a group on the consumer protocol. To the member it looks as if it were a follower in quick
 * rebalances, and its generation is its epoch. It is moved on when it joins, since only then does it say what it uses.
 */
final class ClassicBridge {
    private final Reconciler reconciler;
    private final ConsumerBytes bytes;

    ClassicBridge(Reconciler reconciler, ConsumerBytes bytes) {
        this.reconciler = reconciler;
        this.bytes = bytes;
    }

    JoinGroupResponse join(Group group, ClassicAdmission.Entry entry, Step<GroupRecord> step) {
        Member member = entry.member();
        member.onAction();
        reconciler.retarget(group, entry.hasNewTopics(), step);
        Holding holding =
                reconciler.reconcile(group, member, group.holdingOf(member).epoch(), bytes.inUseBy(member), step);
        return new JoinGroupResponse()
                .generationId(holding.epoch())
                .protocolType(ConsumerBytes.PROTOCOL_TYPE)
                .protocolName(member.preferredProtocol().name())
                .memberId(member.id());
    }

    SyncGroupResponse sync(Group group, Member member, SyncGroupRequest request) {
        Holding holding = group.holdingOf(member);
        if (request.generationId() != holding.epoch()) {
            throw GroupErrors.rebalancing();
        }
        // A member that joined before the group changed protocol expects the name that it was told then.
        return new SyncGroupResponse()
                .protocolType(ConsumerBytes.PROTOCOL_TYPE)
                .protocolName(request.protocolName())
                .assignment(bytes.assignment(holding.granted().keySet()));
    }

    /** Returns whether the member must join again. */
    boolean heartbeat(Group group, Member member, int generation, Step<GroupRecord> step) {
        reconciler.retarget(group, false, step);
        boolean mustJoin = generation != group.holdingOf(member).epoch() || reconciler.hasNews(group, member);
        if (mustJoin) {
            reconciler.expectAction(group, member, step);
        }
        return mustJoin;
    }
}
