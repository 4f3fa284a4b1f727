package io.millrace.broker.group.state;

import io.millrace.broker.coordinator.Deadlines;
import io.millrace.broker.coordinator.Reply;
import io.millrace.broker.coordinator.Step;
import io.millrace.broker.group.state.Header.Phase;
import io.millrace.broker.stored.MemberValue.MemberProtocol;
import io.millrace.protocol.Defaults;
import io.millrace.protocol.message.JoinGroupResponse;
import io.millrace.protocol.message.JoinGroupResponse.JoinGroupResponseMember;
import io.millrace.protocol.message.SyncGroupRequest;
import io.millrace.protocol.message.SyncGroupResponse;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The classic protocol: all members join, one of them assigns, and all fetch the result. What is assigned, and whether
 * eagerly or cooperatively, is the clients' business. Each phase is stored, so a restart disturbs none.
 */
final class ClassicProtocol {
    private static final int FIRST_VERSION_THAT_SKIPS_ASSIGNMENT = 9;

    /** Until there is a newer assignment, the generation of a member's last one still counts. */
    static boolean isCurrent(Group group, Member member, int generation) {
        return generation == group.epoch()
                || (group.phase() == Phase.JOINING
                        && generation == group.holdingOf(member).epoch());
    }

    void join(
            Group group,
            ClassicAdmission.Entry entry,
            String protocolType,
            short version,
            Step<GroupRecord> step,
            Reply<JoinGroupResponse> reply) {
        Member member = entry.member();
        Header header = group.header();
        boolean wasLeader = header.leaderId().equals(entry.formerId());
        if (header.phase() == Phase.STABLE && entry.isSuccessor() && fitsAssignment(group, entry)) {
            step.answer(reply, resume(group, member, wasLeader, version, step));
        } else if (entry.isUnchanged()
                && (header.phase() == Phase.SYNCING || (header.phase() == Phase.STABLE && !wasLeader))) {
            // Its response was lost. A leader, though, joins a stable group to say that the topics have changed.
            step.answer(reply, joined(group, member));
        } else {
            group.write(header.withProtocolType(protocolType), step);
            member.holdJoin(reply, step);
            rebalance(group, step);
        }
    }

    private static boolean fitsAssignment(Group group, ClassicAdmission.Entry entry) {
        boolean isConsumer = group.header().protocolType().equals(ConsumerBytes.PROTOCOL_TYPE);
        return !(isConsumer && entry.hasNewTopics())
                && electProtocol(group).equals(group.header().protocolName());
    }

    /** A static member's next process takes up its assignment with no rebalance (KIP-345, KIP-814). */
    private static JoinGroupResponse resume(
            Group group, Member member, boolean wasLeader, short version, Step<GroupRecord> step) {
        JoinGroupResponse asFollower = joined(group, member);
        if (!wasLeader) {
            return asFollower;
        }
        group.write(group.header().withLeader(member.id()), step);
        return version >= FIRST_VERSION_THAT_SKIPS_ASSIGNMENT
                ? joined(group, member).skipAssignment(true)
                : asFollower;
    }

    /** Begins a rebalance unless one is gathering members, and ends that if nobody is missing. */
    void rebalance(Group group, Step<GroupRecord> step) {
        if (group.members().isEmpty()) {
            group.write(group.header().nextGeneration(Phase.EMPTY, "", "", step.wallMillis()), step);
            return;
        }
        if (group.phase() != Phase.JOINING) {
            group.write(group.header().joining(step.wallMillis()), step);
            group.members().stream()
                    .filter(Member::awaitsSync)
                    .forEach(member -> member.refuseWaiting(GroupErrors.rebalancing(), step));
        }
        completeJoinIfAllAreIn(group, step);
    }

    private static void completeJoinIfAllAreIn(Group group, Step<GroupRecord> step) {
        if (!group.joinWindow().isOpen(step.nowMillis())
                && group.members().stream().allMatch(Member::awaitsJoin)) {
            completeJoin(group, step);
        }
    }

    private static void completeJoin(Group group, Step<GroupRecord> step) {
        List<Member> present =
                group.members().stream().filter(Member::awaitsJoin).toList();
        Member oldLeader = group.member(group.header().leaderId());
        Member leader = oldLeader != null && oldLeader.awaitsJoin() ? oldLeader : present.get(0);
        group.write(
                group.header().nextGeneration(Phase.SYNCING, electProtocol(group), leader.id(), step.wallMillis()),
                step);
        present.forEach(member -> member.answerJoin(joined(group, member), step));
    }

    /** Each member votes for its favourite among the protocols that all support. Admission ensures that there is one. */
    private static String electProtocol(Group group) {
        List<String> common = group.members().iterator().next().profile().protocols().stream()
                .map(MemberProtocol::name)
                .filter(name -> group.members().stream().allMatch(member -> member.metadataFor(name) != null))
                .toList();
        Map<String, Integer> votes = new HashMap<>();
        for (Member member : group.members()) {
            member.profile().protocols().stream()
                    .map(MemberProtocol::name)
                    .filter(common::contains)
                    .findFirst()
                    .ifPresent(name -> votes.merge(name, 1, Integer::sum));
        }
        return Collections.max(common, Comparator.comparingInt(name -> votes.getOrDefault(name, 0)));
    }

    private static JoinGroupResponse joined(Group group, Member member) {
        Header header = group.header();
        var response = new JoinGroupResponse()
                .generationId(header.epoch())
                .protocolType(header.protocolType())
                .protocolName(header.protocolName())
                .leader(header.leaderId())
                .memberId(member.id());
        if (member.id().equals(header.leaderId())) {
            response.members(group.members().stream()
                    .map(each -> new JoinGroupResponseMember()
                            .memberId(each.id())
                            .groupInstanceId(each.profile().instanceId())
                            .metadata(Objects.requireNonNull(each.metadataFor(header.protocolName()))))
                    .toList());
        }
        return response;
    }

    void sync(
            Group group,
            Member member,
            SyncGroupRequest request,
            Step<GroupRecord> step,
            Reply<SyncGroupResponse> reply) {
        Header header = group.header();
        if (header.phase() == Phase.JOINING) {
            throw GroupErrors.rebalancing();
        }
        if (contradicts(request.protocolType(), header.protocolType())
                || contradicts(request.protocolName(), header.protocolName())) {
            throw GroupErrors.inconsistentProtocol();
        }
        if (header.phase() == Phase.STABLE) {
            step.answer(reply, synced(group, member));
            return;
        }
        member.holdSync(reply, step);
        if (member.id().equals(header.leaderId())) {
            completeSync(group, request, step);
        }
    }

    private static boolean contradicts(@Nullable String claimed, String actual) {
        return claimed != null && !claimed.equals(actual);
    }

    private static void completeSync(Group group, SyncGroupRequest fromLeader, Step<GroupRecord> step) {
        Map<String, byte[]> assignments = new HashMap<>();
        fromLeader.assignments().forEach(each -> assignments.put(each.memberId(), each.assignment()));
        group.write(group.header().inPhase(Phase.STABLE), step);
        for (Member member : group.members()) {
            group.write(
                    member,
                    Holding.classic(group.epoch(), assignments.getOrDefault(member.id(), Defaults.NO_BYTES)),
                    step);
            if (member.awaitsSync()) {
                member.answerSync(synced(group, member), step);
            }
        }
    }

    private static SyncGroupResponse synced(Group group, Member member) {
        return new SyncGroupResponse()
                .protocolType(group.header().protocolType())
                .protocolName(group.header().protocolName())
                .assignment(group.holdingOf(member).fromLeader().array());
    }

    /** Ends a phase of a rebalance whose time has come, and returns when to look again. */
    long review(Group group, Step<GroupRecord> step) {
        if (group.phase() == Phase.JOINING) {
            completeJoinIfAllAreIn(group, step);
        }
        if (phaseDeadline(group) <= step.nowMillis()) {
            goOnWithoutLatecomers(group, step);
        }
        return group.phase() == Phase.JOINING && group.joinWindow().isOpen(step.nowMillis())
                ? Math.min(group.joinWindow().closesMillis(), phaseDeadline(group))
                : phaseDeadline(group);
    }

    private static long phaseDeadline(Group group) {
        if (group.phase() != Phase.JOINING && group.phase() != Phase.SYNCING) {
            return Deadlines.NEVER;
        }
        return group.phaseBeganMillis()
                + group.members().stream()
                        .mapToInt(member -> member.profile().rebalanceTimeoutMs())
                        .max()
                        .orElse(0);
    }

    /** A static member that has not joined keeps its place until its session ends. */
    private void goOnWithoutLatecomers(Group group, Step<GroupRecord> step) {
        boolean wasJoining = group.phase() == Phase.JOINING;
        for (Member member : List.copyOf(group.members())) {
            if (wasJoining ? !member.awaitsJoin() && !member.isStatic() : !member.awaitsSync()) {
                group.remove(member, GroupErrors.unknownMember(), step);
            }
        }
        if (group.members().stream().anyMatch(Member::awaitsJoin)) {
            completeJoin(group, step);
        } else {
            group.restartPhase(step.nowMillis());
            rebalance(group, step);
        }
    }
}
