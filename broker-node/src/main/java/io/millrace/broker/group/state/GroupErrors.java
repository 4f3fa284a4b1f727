package io.millrace.broker.group.state;

import static io.millrace.broker.cluster.Refusals.quote;
import static io.millrace.broker.cluster.Refusals.refusal;

import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;

/** The refusals that several protocols share. */
final class GroupErrors {

    private GroupErrors() {}

    static ApiException rebalancing() {
        return new ApiException(ErrorCode.REBALANCE_IN_PROGRESS, "The group is rebalancing. Join it again.");
    }

    static ApiException unknownMember() {
        return new ApiException(ErrorCode.UNKNOWN_MEMBER_ID, "The group has no such member. Join it again.");
    }

    static ApiException fencedInstance() {
        return new ApiException(
                ErrorCode.FENCED_INSTANCE_ID,
                "Another process has joined with this group.instance.id. Give each process its own.");
    }

    static ApiException illegalGeneration() {
        return new ApiException(ErrorCode.ILLEGAL_GENERATION, "The member has missed a rebalance. Join again.");
    }

    static ApiException inconsistentProtocol() {
        return new ApiException(
                ErrorCode.INCONSISTENT_GROUP_PROTOCOL, "The member has no protocol in common with the group.");
    }

    static ApiException notFound(String groupId) {
        return refusal(ErrorCode.GROUP_ID_NOT_FOUND, "Group %s does not exist.", quote(groupId));
    }

    static ApiException full(GroupSettings settings) {
        return refusal(
                ErrorCode.GROUP_MAX_SIZE_REACHED,
                "The group already has %d members. Raise group.max-members on the node.",
                settings.maxMembers());
    }

    static void checkSubscriptionSize(long bytes, GroupSettings settings) {
        if (bytes > settings.maxSubscriptionBytes()) {
            throw refusal(
                    ErrorCode.MESSAGE_TOO_LARGE,
                    "The subscription has %d bytes, but the node's group.max-subscription-size is %d.",
                    bytes,
                    settings.maxSubscriptionBytes());
        }
    }
}
