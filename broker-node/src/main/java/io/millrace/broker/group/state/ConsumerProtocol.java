package io.millrace.broker.group.state;

import static io.millrace.broker.cluster.Refusals.refusal;

import io.millrace.broker.coordinator.Step;
import io.millrace.broker.stored.MemberValue;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ConsumerGroupHeartbeatRequest;
import io.millrace.protocol.message.ConsumerGroupHeartbeatResponse;
import io.millrace.protocol.message.ConsumerGroupHeartbeatResponse.Assignment;
import io.millrace.protocol.message.ConsumerGroupHeartbeatResponse.TopicPartitions;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The consumer protocol of KIP-848: the coordinator assigns, and moves each member on through its heartbeats. */
final class ConsumerProtocol {
    static final int JOINING = 0;

    private static final int UNCHANGED = -1;
    private static final int FIRST_VERSION_WITH_OWN_ID = 1;

    /** The id is in the keys of a member's records, and all members may have to be removed in one batch. */
    private static final int MAX_MEMBER_ID_LENGTH = 255;

    /**
     * For a member whose partitions are on the move. It hears soon after their owner has let go, and the Java consumer
     * also looks for news from its own background thread only once an interval.
     */
    private static final int WAITING_INTERVAL_MILLIS = 50;

    private final GroupSettings settings;
    private final Reconciler reconciler;
    private final MemberIds ids;

    ConsumerProtocol(GroupSettings settings, Reconciler reconciler, MemberIds ids) {
        this.settings = settings;
        this.reconciler = reconciler;
        this.ids = ids;
    }

    /** Refuses what is wrong whatever the state of the group. */
    void check(ConsumerGroupHeartbeatRequest request, short version) {
        int epoch = request.memberEpoch();
        List<String> names = request.subscribedTopicNames();
        String regex = request.subscribedTopicRegex();
        String assignor = request.serverAssignor();
        require(!request.groupId().isEmpty(), "The group's id is empty.");
        require(
                !request.memberId().isEmpty() || (epoch == JOINING && version < FIRST_VERSION_WITH_OWN_ID),
                "The member's id is empty.");
        require(
                request.memberId().length() <= MAX_MEMBER_ID_LENGTH,
                "The member's id has over " + MAX_MEMBER_ID_LENGTH + " characters.");
        require(!"".equals(request.instanceId()), "The instance id is empty.");
        require(epoch >= Holding.AWAY, "The member's epoch is below -2.");
        require(epoch != Holding.AWAY || request.instanceId() != null, "Only a static member can leave for a while.");
        require(
                request.rebalanceTimeoutMs() >= (epoch == JOINING ? 0 : UNCHANGED),
                "The rebalance time-out is missing or negative.");
        require(epoch != JOINING || names != null || regex != null, "A member that joins must give its subscription.");
        if (names != null) {
            GroupErrors.checkSubscriptionSize(
                    names.stream().mapToLong(name -> name.length() + 1L).sum(), settings);
        }
        if (regex != null && !regex.isEmpty()) {
            TopicPattern.compile(regex);
        }
        if (assignor != null) {
            Assignor.named(assignor);
        }
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new ApiException(ErrorCode.INVALID_REQUEST, otherwise);
        }
    }

    /** Also for a known member that was fenced, or never got its first response. Either way it uses no partition. */
    ConsumerGroupHeartbeatResponse join(
            Group group, ConsumerGroupHeartbeatRequest request, Client client, Step<GroupRecord> step) {
        String memberId = request.memberId().isEmpty() ? ids.next(client, null) : request.memberId();
        Member former = formerSelf(group, memberId, request.instanceId());
        MemberValue profile = updated(new MemberValue().instanceId(request.instanceId()), request, client);
        boolean reassign = former == null || !wantsTheSame(former.profile(), profile);
        Member member = former == null || former.id().equals(memberId)
                ? group.write(memberId, profile, step)
                : group.replace(former, memberId, profile, step);
        reconciler.retarget(group, reassign, step);
        return moveOn(group, member, JOINING, Set.of(), step);
    }

    private @Nullable Member formerSelf(Group group, String memberId, @Nullable String instanceId) {
        Member sameId = group.member(memberId);
        if (sameId != null) {
            require(
                    !sameId.isClassic() && Objects.equals(sameId.profile().instanceId(), instanceId),
                    "Another member has this id.");
            return sameId;
        }
        Member predecessor = group.staticMember(instanceId);
        if (predecessor == null && group.members().size() >= settings.maxMembers()) {
            throw GroupErrors.full(settings);
        }
        // A classic static member never says that it has stopped.
        if (predecessor != null
                && !predecessor.isClassic()
                && group.holdingOf(predecessor).epoch() != Holding.AWAY) {
            throw new ApiException(
                    ErrorCode.UNRELEASED_INSTANCE_ID,
                    "Another member has this group.instance.id. Stop it, or wait until its session has ended.");
        }
        return predecessor;
    }

    ConsumerGroupHeartbeatResponse heartbeat(
            Group group, Member member, ConsumerGroupHeartbeatRequest request, Client client, Step<GroupRecord> step) {
        var listed = request.topicPartitions();
        Set<TopicPartition> inUse =
                listed == null ? null : TopicPartition.setOf(listed, each -> each.topicId(), each -> each.partitions());
        checkEpoch(group.holdingOf(member), request.memberEpoch(), inUse);
        boolean reassign = false;
        if (describesMember(request)) {
            MemberValue profile = updated(member.profile(), request, client);
            reassign = !wantsTheSame(member.profile(), profile);
            group.write(member.id(), profile, step);
        }
        reconciler.retarget(group, reassign, step);
        return moveOn(group, member, request.memberEpoch(), inUse, step);
    }

    /** The previous epoch means that a response was lost, unless the member uses what it should not have. */
    private static void checkEpoch(Holding holding, int epoch, @Nullable Set<TopicPartition> inUse) {
        boolean missedResponse = epoch == holding.previousEpoch()
                && inUse != null
                && inUse.stream().allMatch(partition -> holding.since(partition) != null);
        if (epoch != holding.epoch() && !missedResponse) {
            throw refusal(
                    ErrorCode.FENCED_MEMBER_EPOCH,
                    "The member's epoch is %d, not %d. Give up all partitions and join again.",
                    holding.epoch(),
                    epoch);
        }
    }

    private ConsumerGroupHeartbeatResponse moveOn(
            Group group, Member member, int knownEpoch, @Nullable Set<TopicPartition> inUse, Step<GroupRecord> step) {
        member.onHeard(step.nowMillis());
        Holding before = group.holdingOf(member);
        Holding after = reconciler.reconcile(group, member, knownEpoch, inUse, step);
        boolean hasNews = !after.granted().equals(before.granted());
        var response = new ConsumerGroupHeartbeatResponse()
                .memberId(member.id())
                .memberEpoch(after.epoch())
                .heartbeatIntervalMs(
                        after.isSettled(group.epoch()) && !hasNews
                                ? settings.heartbeatIntervalMillis()
                                : Math.min(WAITING_INTERVAL_MILLIS, settings.heartbeatIntervalMillis()));
        // After any failure a member lists its partitions, so one that missed a change is told again.
        if (inUse != null || hasNews) {
            response.assignment(new Assignment()
                    .topicPartitions(TopicPartition.byTopic(
                            after.granted().keySet(),
                            (topicId, indexes) ->
                                    new TopicPartitions().topicId(topicId).partitions(indexes))));
        }
        return response;
    }

    /** A member sends only what has changed, which is mostly nothing. */
    private static boolean describesMember(ConsumerGroupHeartbeatRequest request) {
        return request.rebalanceTimeoutMs() != UNCHANGED
                || request.subscribedTopicNames() != null
                || request.subscribedTopicRegex() != null
                || request.serverAssignor() != null
                || request.rackId() != null;
    }

    private static MemberValue updated(MemberValue old, ConsumerGroupHeartbeatRequest request, Client client) {
        List<String> names = request.subscribedTopicNames();
        return new MemberValue()
                .instanceId(old.instanceId())
                .clientId(client.id())
                .clientHost(client.host())
                .rebalanceTimeoutMs(
                        request.rebalanceTimeoutMs() == UNCHANGED
                                ? old.rebalanceTimeoutMs()
                                : request.rebalanceTimeoutMs())
                .topicNames(names == null ? old.topicNames() : Subscription.sorted(names))
                .topicRegex(Objects.requireNonNullElse(request.subscribedTopicRegex(), old.topicRegex()))
                .assignor(Objects.requireNonNullElse(request.serverAssignor(), old.assignor()))
                .rackId(request.rackId() == null ? old.rackId() : request.rackId());
    }

    private static boolean wantsTheSame(MemberValue old, MemberValue next) {
        return old.protocols().isEmpty()
                && old.topicNames().equals(next.topicNames())
                && old.topicRegex().equals(next.topicRegex())
                && old.assignor().equals(next.assignor());
    }
}
