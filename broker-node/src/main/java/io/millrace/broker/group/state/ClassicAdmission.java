package io.millrace.broker.group.state;

import static io.millrace.broker.cluster.Refusals.refusal;

import io.millrace.broker.coordinator.Step;
import io.millrace.broker.stored.MemberValue;
import io.millrace.broker.stored.MemberValue.MemberProtocol;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.JoinGroupRequest;
import io.millrace.protocol.message.JoinGroupResponse;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decides who a JoinGroup request is from and whether it may join, on whichever protocol the group is. */
final class ClassicAdmission {
    private static final int FIRST_VERSION_WITH_INVITATION = 4;

    /** Members' lists are compared with each other, so their length must not count for much. */
    private static final int MAX_PROTOCOLS = 64;

    /**
     * A member that has been admitted.
     *
     * @param formerId its own id if it joins again, its predecessor's if it is static and restarted, and else null
     * @param isUnchanged whether it joins again with just the same protocols and metadata
     * @param hasNewTopics whether it is new, or subscribes to other topics than it or its predecessor did
     */
    record Entry(Member member, @Nullable String formerId, boolean isUnchanged, boolean hasNewTopics) {
        boolean isSuccessor() {
            return formerId != null && !formerId.equals(member.id());
        }
    }

    private final GroupTable table;
    private final GroupSettings settings;
    private final MemberIds ids;

    ClassicAdmission(GroupTable table, GroupSettings settings, MemberIds ids) {
        this.table = table;
        this.settings = settings;
        this.ids = ids;
    }

    void check(Group group, JoinGroupRequest request) {
        GroupSettings.Classic limits = settings.classic();
        if (request.sessionTimeoutMs() < limits.minSessionTimeoutMillis()
                || request.sessionTimeoutMs() > limits.maxSessionTimeoutMillis()) {
            throw refusal(
                    ErrorCode.INVALID_SESSION_TIMEOUT,
                    "session.timeout.ms must be from %d to %d.",
                    limits.minSessionTimeoutMillis(),
                    limits.maxSessionTimeoutMillis());
        }
        GroupErrors.checkSubscriptionSize(
                request.protocols().stream()
                        .mapToLong(protocol -> (long) protocol.name().length() + protocol.metadata().length)
                        .sum(),
                settings);
        Member former = formerSelf(group, request);
        if (!fitsProtocols(group, request, former)) {
            throw GroupErrors.inconsistentProtocol();
        }
        if (former == null && group.members().size() >= settings.maxMembers()) {
            throw GroupErrors.full(settings);
        }
        if (former == null) {
            table.memory().requireRoomForNewcomer();
        }
    }

    private static @Nullable Member formerSelf(Group group, JoinGroupRequest request) {
        if (request.memberId().isEmpty()) {
            return group.staticMember(request.groupInstanceId());
        }
        if (request.groupInstanceId() == null && group.joinWindow().isInvited(request.memberId())) {
            return null;
        }
        Member member = group.requireMember(request.memberId(), request.groupInstanceId());
        if (!member.isClassic()) {
            throw GroupErrors.unknownMember();
        }
        return member;
    }

    private static boolean fitsProtocols(Group group, JoinGroupRequest request, @Nullable Member former) {
        if (request.protocolType().isEmpty()
                || request.protocols().isEmpty()
                || request.protocols().size() > MAX_PROTOCOLS) {
            return false;
        }
        if (group.members().isEmpty()) {
            return true;
        }
        if (!request.protocolType().equals(group.header().protocolType())
                || (group.isOnConsumerProtocol()
                        && ConsumerBytes.subscription(request.protocols().get(0).metadata()) == null)) {
            return false;
        }
        return request.protocols().stream()
                .anyMatch(protocol -> group.members().stream()
                        .allMatch(other ->
                                other == former || !other.isClassic() || other.metadataFor(protocol.name()) != null));
    }

    /** A client that knows its id before it waits cannot leave a ghost behind by retrying (KIP-394). */
    static boolean needsInvitation(JoinGroupRequest request, short version) {
        return request.memberId().isEmpty()
                && request.groupInstanceId() == null
                && version >= FIRST_VERSION_WITH_INVITATION;
    }

    JoinGroupResponse invite(Group group, JoinGroupRequest request, Client client, Step<GroupRecord> step) {
        String memberId = ids.next(client, null);
        long lapsesMillis = step.nowMillis() + request.sessionTimeoutMs();
        group.joinWindow().invite(memberId, lapsesMillis, settings.maxMembers());
        group.joinWindow().onNewcomer(settings.classic(), step.nowMillis());
        table.reviewBy(group, step.nowMillis()); // Which sets the timer for the invitation and the window.
        return new JoinGroupResponse()
                .errorCode(ErrorCode.MEMBER_ID_REQUIRED.code())
                .memberId(memberId);
    }

    Entry admit(Group group, JoinGroupRequest request, Client client, Step<GroupRecord> step) {
        Member former = formerSelf(group, request);
        String memberId =
                request.memberId().isEmpty() ? ids.next(client, request.groupInstanceId()) : request.memberId();
        MemberValue profile = profileOf(request, client);
        if (former == null) {
            if (!group.joinWindow().withdraw(memberId)) {
                group.joinWindow().onNewcomer(settings.classic(), step.nowMillis());
            }
            if (group.members().isEmpty()) {
                group.joinWindow().onFirstMember(settings.classic(), step.nowMillis());
            }
            return new Entry(group.write(memberId, profile, step), null, false, true);
        }
        Subscription before = former.subscription();
        boolean joinsAgain = former.id().equals(memberId);
        boolean isUnchanged = joinsAgain && former.profile().protocols().equals(profile.protocols());
        Member member = joinsAgain
                ? group.write(memberId, profile.instanceId(former.profile().instanceId()), step)
                : group.replace(former, memberId, profile, step);
        member.onHeard(step.nowMillis());
        return new Entry(member, former.id(), isUnchanged, !Objects.equals(before, member.subscription()));
    }

    private static MemberValue profileOf(JoinGroupRequest request, Client client) {
        return new MemberValue()
                .instanceId(request.groupInstanceId())
                .clientId(client.id())
                .clientHost(client.host())
                .sessionTimeoutMs(request.sessionTimeoutMs())
                .rebalanceTimeoutMs(
                        request.rebalanceTimeoutMs() > 0 ? request.rebalanceTimeoutMs() : request.sessionTimeoutMs())
                .protocols(request.protocols().stream()
                        .map(protocol ->
                                new MemberProtocol().name(protocol.name()).metadata(protocol.metadata()))
                        .toList());
    }
}
