package io.millrace.broker.group.state;

import io.millrace.broker.coordinator.Reply;
import io.millrace.broker.coordinator.Step;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ConsumerGroupHeartbeatRequest;
import io.millrace.protocol.message.ConsumerGroupHeartbeatResponse;
import io.millrace.protocol.message.HeartbeatRequest;
import io.millrace.protocol.message.HeartbeatResponse;
import io.millrace.protocol.message.JoinGroupRequest;
import io.millrace.protocol.message.JoinGroupResponse;
import io.millrace.protocol.message.LeaveGroupRequest.MemberIdentity;
import io.millrace.protocol.message.LeaveGroupResponse.MemberResponse;
import io.millrace.protocol.message.SyncGroupRequest;
import io.millrace.protocol.message.SyncGroupResponse;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes each member's request to the protocol that its group is on, and moves the group to the one that it needs. */
public final class Membership {
    private final GroupTable table;
    private final GroupMemory memory;
    private final ClassicAdmission admission;
    private final ClassicProtocol classic;
    private final ConsumerProtocol consumer;
    private final ClassicBridge bridge;
    private final Migration migration;
    private final Reconciler reconciler;

    Membership(GroupTable table, GroupSettings settings, SubscribedTopics topics, ConsumerBytes bytes, MemberIds ids) {
        this.table = table;
        memory = table.memory();
        reconciler = new Reconciler(table, topics);
        admission = new ClassicAdmission(table, settings, ids);
        classic = new ClassicProtocol();
        consumer = new ConsumerProtocol(settings, reconciler, ids);
        bridge = new ClassicBridge(reconciler, bytes);
        migration = new Migration(bytes);
    }

    public void join(
            JoinGroupRequest request,
            short version,
            Client client,
            Step<GroupRecord> step,
            Reply<JoinGroupResponse> reply) {
        Group group = table.openToJoin(request.groupId(), step.nowMillis());
        admission.check(group, request);
        if (ClassicAdmission.needsInvitation(request, version)) {
            step.answer(reply, admission.invite(group, request, client, step));
            return;
        }
        long bytesBefore = memory.bytes();
        ClassicAdmission.Entry entry = admission.admit(group, request, client, step);
        migration.toClassicIfAllAre(group, step);
        if (group.isOnConsumerProtocol()) {
            step.answer(reply, bridge.join(group, entry, step));
        } else {
            classic.join(group, entry, request.protocolType(), version, step, reply);
        }
        memory.requireRoomIfGrownFrom(bytesBefore);
    }

    public void sync(SyncGroupRequest request, Step<GroupRecord> step, Reply<SyncGroupResponse> reply) {
        Group group = table.requireForMember(request.groupId());
        Member member = classicMember(group, request.memberId(), request.groupInstanceId(), request.generationId());
        member.onHeard(step.nowMillis());
        if (group.isOnConsumerProtocol()) {
            step.answer(reply, bridge.sync(group, member, request));
        } else {
            long bytesBefore = memory.bytes();
            classic.sync(group, member, request, step, reply);
            memory.requireRoomIfGrownFrom(bytesBefore);
        }
    }

    public HeartbeatResponse heartbeat(HeartbeatRequest request, Step<GroupRecord> step) {
        Group group = table.requireForMember(request.groupId());
        Member member = classicMember(group, request.memberId(), request.groupInstanceId(), request.generationId());
        member.onHeard(step.nowMillis());
        boolean mustJoin = group.isOnConsumerProtocol()
                ? bridge.heartbeat(group, member, request.generationId(), step)
                : group.phase() == Header.Phase.JOINING;
        return new HeartbeatResponse().errorCode((mustJoin ? ErrorCode.REBALANCE_IN_PROGRESS : ErrorCode.NONE).code());
    }

    private static Member classicMember(Group group, String memberId, @Nullable String instanceId, int generation) {
        Member member = group.requireMember(memberId, instanceId);
        if (!member.isClassic()) {
            throw GroupErrors.unknownMember();
        }
        Holding holding = group.holdingOf(member);
        boolean isKnown = group.isOnConsumerProtocol()
                ? generation == holding.epoch() || generation == holding.previousEpoch()
                : ClassicProtocol.isCurrent(group, member, generation);
        if (!isKnown) {
            throw GroupErrors.illegalGeneration();
        }
        return member;
    }

    /** An administrator may name a static member, of either protocol, by its instance id alone. */
    public List<MemberResponse> leave(String groupId, List<MemberIdentity> leavers, Step<GroupRecord> step) {
        List<MemberResponse> responses = new ArrayList<>();
        for (MemberIdentity leaver : leavers) {
            var response = new MemberResponse().memberId(leaver.memberId()).groupInstanceId(leaver.groupInstanceId());
            try {
                remove(table.requireForMember(groupId), leaver, step);
            } catch (ApiException refusal) {
                response.errorCode(refusal.error().code());
            }
            responses.add(response);
        }
        if (!step.records().isEmpty()) {
            onMembersGone(table.requireForMember(groupId), step);
        }
        return responses;
    }

    private static void remove(Group group, MemberIdentity leaver, Step<GroupRecord> step) {
        if (!group.joinWindow().withdraw(leaver.memberId())) {
            Member named = leaver.memberId().isEmpty() ? group.staticMember(leaver.groupInstanceId()) : null;
            Member member = named != null ? named : group.requireMember(leaver.memberId(), leaver.groupInstanceId());
            group.remove(member, GroupErrors.unknownMember(), step);
        }
    }

    public ConsumerGroupHeartbeatResponse consumerHeartbeat(
            ConsumerGroupHeartbeatRequest request, short version, Client client, Step<GroupRecord> step) {
        consumer.check(request, version);
        long bytesBefore = memory.bytes();
        ConsumerGroupHeartbeatResponse response = serve(request, client, step);
        memory.requireRoomIfGrownFrom(bytesBefore);
        return response;
    }

    private ConsumerGroupHeartbeatResponse serve(
            ConsumerGroupHeartbeatRequest request, Client client, Step<GroupRecord> step) {
        if (request.memberEpoch() == ConsumerProtocol.JOINING) {
            Group group = table.openToJoin(request.groupId(), step.nowMillis());
            if (group.member(request.memberId()) == null && group.staticMember(request.instanceId()) == null) {
                memory.requireRoomForNewcomer();
            }
            migration.toConsumer(group, step);
            return consumer.join(group, request, client, step);
        }
        Group group = table.requireForMember(request.groupId());
        Member member = group.requireMember(request.memberId(), request.instanceId());
        if (member.isClassic()) {
            throw GroupErrors.unknownMember();
        }
        if (request.memberEpoch() > 0) {
            return consumer.heartbeat(group, member, request, client, step);
        }
        if (request.memberEpoch() == Holding.AWAY) {
            member.onHeard(step.nowMillis());
            member.onAction();
            group.write(member, group.holdingOf(member).away(), step);
        } else {
            group.remove(member, GroupErrors.unknownMember(), step);
            onMembersGone(group, step);
        }
        return new ConsumerGroupHeartbeatResponse().memberId(member.id()).memberEpoch(request.memberEpoch());
    }

    /** Removes the members whose time is up, ends a rebalance that is due, and returns when to look again. */
    long review(Group group, Step<GroupRecord> step) {
        List<Member> expired = group.members().stream()
                .filter(member -> member.deadline() <= step.nowMillis())
                .toList();
        if (!expired.isEmpty()) {
            expired.forEach(member -> group.remove(member, GroupErrors.unknownMember(), step));
            onMembersGone(group, step);
        }
        long nextMillis =
                Math.min(classic.review(group, step), group.joinWindow().expire(step.nowMillis()));
        for (Member member : group.members()) {
            nextMillis = Math.min(nextMillis, member.deadline());
        }
        return nextMillis;
    }

    private void onMembersGone(Group group, Step<GroupRecord> step) {
        migration.toClassicIfAllAre(group, step);
        if (group.isOnConsumerProtocol()) {
            reconciler.retarget(group, true, step);
        } else {
            classic.rebalance(group, step);
        }
    }
}
