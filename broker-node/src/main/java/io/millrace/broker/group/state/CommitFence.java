package io.millrace.broker.group.state;

import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.OffsetCommitRequest;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides whether the sender of an OffsetCommit or OffsetFetch may speak for a group. */
final class CommitFence {
    private static final int FIRST_VERSION_FOR_CONSUMER_PROTOCOL = 9;

    private CommitFence() {}

    /**
     * @return a check for each partition of the request
     * @throws ApiException here or from the check, if the whole commit is refused
     */
    static Consumer<TopicPartition> admit(Group group, OffsetCommitRequest request, short version, long nowMillis) {
        int epoch = request.generationIdOrMemberEpoch();
        if (epoch < 0 && group.members().isEmpty()) {
            return anyPartition -> {}; // From an administrator, or a consumer that chooses its own partitions.
        }
        if (!group.exists()) {
            throw version >= FIRST_VERSION_FOR_CONSUMER_PROTOCOL
                    ? GroupErrors.notFound(group.id())
                    : GroupErrors.illegalGeneration();
        }
        Member member = group.requireMember(request.memberId(), request.groupInstanceId());
        if (group.isOnConsumerProtocol()) {
            return admitByEpoch(member, group.holdingOf(member), epoch, version);
        }
        if (!ClassicProtocol.isCurrent(group, member, epoch)) {
            throw GroupErrors.illegalGeneration();
        }
        if (group.phase() == Header.Phase.SYNCING) {
            throw GroupErrors.rebalancing();
        }
        member.onHeard(nowMillis);
        return anyPartition -> {};
    }

    /** An older epoch will do for a partition that the member has held ever since (KIP-1251). */
    private static Consumer<TopicPartition> admitByEpoch(Member member, Holding holding, int epoch, short version) {
        if (!member.isClassic() && version < FIRST_VERSION_FOR_CONSUMER_PROTOCOL) {
            throw new ApiException(
                    ErrorCode.UNSUPPORTED_VERSION, "The consumer protocol needs version 9 of OffsetCommit or later.");
        }
        if (epoch == holding.epoch()) {
            return anyPartition -> {};
        }
        return partition -> {
            Integer since = holding.since(partition);
            if (since == null || epoch < since || epoch > holding.epoch()) {
                throw member.isClassic() ? GroupErrors.illegalGeneration() : staleEpoch();
            }
        };
    }

    private static ApiException staleEpoch() {
        return new ApiException(
                ErrorCode.STALE_MEMBER_EPOCH, "The member's epoch has changed. Retry with the new one.");
    }

    /** Anyone may read commits, but a member of the consumer protocol that names itself learns if it is out of date. */
    static void admitFetch(Group group, @Nullable String memberId, int epoch) {
        if (group.isOnConsumerProtocol() && memberId != null && epoch >= 0) {
            Holding holding = group.holdingOf(group.requireMember(memberId, null));
            if (epoch != holding.epoch() && epoch != holding.previousEpoch()) {
                throw staleEpoch();
            }
        }
    }
}
