package io.millrace.broker.group.state;

import static io.millrace.broker.cluster.Refusals.quote;
import static io.millrace.broker.cluster.Refusals.refusal;

import io.millrace.broker.cluster.ClusterView;
import io.millrace.broker.stored.MemberValue;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ConsumerGroupDescribeResponse;
import io.millrace.protocol.message.ConsumerGroupDescribeResponse.Assignment;
import io.millrace.protocol.message.ConsumerGroupDescribeResponse.TopicPartitions;
import io.millrace.protocol.message.DescribeGroupsResponse;
import io.millrace.protocol.message.DescribeGroupsResponse.DescribedGroupMember;
import io.millrace.protocol.message.ListGroupsResponse.ListedGroup;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;

/** Shows groups in the terms of Kafka's admin APIs. */
public final class GroupDescriptions {
    private static final byte CLASSIC_MEMBER = 0;
    private static final byte CONSUMER_MEMBER = 1;

    private final GroupTable table;
    private final ClusterView view;

    GroupDescriptions(GroupTable table, ClusterView view) {
        this.table = table;
        this.view = view;
    }

    public List<ListedGroup> list() {
        return table.all()
                .map(group -> new ListedGroup()
                        .groupId(group.id())
                        .protocolType(group.header().protocolType())
                        .groupState(stateOf(group))
                        .groupType(typeOf(group)))
                .toList();
    }

    private static String typeOf(Group group) {
        return group.isOnConsumerProtocol() ? "consumer" : "classic";
    }

    private static String stateOf(Group group) {
        if (group.members().isEmpty()) {
            return "Empty";
        }
        return switch (group.phase()) {
            case EMPTY, JOINING -> "PreparingRebalance";
            case SYNCING -> "CompletingRebalance";
            case STABLE -> "Stable";
            case CONSUMER ->
                group.members().stream().map(group::holdingOf).allMatch(holding -> holding.isSettled(group.epoch()))
                        ? "Stable"
                        : "Reconciling";
        };
    }

    private Group require(String groupId, String type) {
        Group group = table.require(groupId);
        if (!typeOf(group).equals(type)) {
            throw refusal(ErrorCode.GROUP_ID_NOT_FOUND, "Group %s is not a %s group.", quote(groupId), type);
        }
        return group;
    }

    public DescribeGroupsResponse.DescribedGroup classic(String groupId) {
        Group group = require(groupId, "classic");
        Header header = group.header();
        boolean isStable = header.phase() == Header.Phase.STABLE;
        List<DescribedGroupMember> members = new ArrayList<>();
        for (Member member : group.members()) {
            var described = new DescribedGroupMember()
                    .memberId(member.id())
                    .groupInstanceId(member.profile().instanceId())
                    .clientId(member.profile().clientId())
                    .clientHost(member.profile().clientHost());
            if (isStable) {
                described
                        .memberMetadata(Objects.requireNonNull(member.metadataFor(header.protocolName())))
                        .memberAssignment(group.holdingOf(member).fromLeader().array());
            }
            members.add(described);
        }
        return new DescribeGroupsResponse.DescribedGroup()
                .groupId(groupId)
                .groupState(stateOf(group))
                .protocolType(header.protocolType())
                .protocolData(isStable ? header.protocolName() : "")
                .members(members);
    }

    public ConsumerGroupDescribeResponse.DescribedGroup consumer(String groupId) {
        Group group = require(groupId, "consumer");
        return new ConsumerGroupDescribeResponse.DescribedGroup()
                .groupId(groupId)
                .groupState(stateOf(group))
                .groupEpoch(group.epoch())
                .assignmentEpoch(group.epoch())
                .assignorName(group.header().protocolName())
                .members(group.members().stream()
                        .map(member -> describe(member, group.holdingOf(member)))
                        .toList());
    }

    private ConsumerGroupDescribeResponse.Member describe(Member member, Holding holding) {
        MemberValue profile = member.profile();
        Subscription subscription = Objects.requireNonNull(member.subscription());
        return new ConsumerGroupDescribeResponse.Member()
                .memberId(member.id())
                .instanceId(profile.instanceId())
                .rackId(profile.rackId())
                .memberEpoch(holding.epoch())
                .clientId(profile.clientId())
                .clientHost(profile.clientHost())
                .subscribedTopicNames(subscription.names())
                .subscribedTopicRegex(subscription.regex().isEmpty() ? null : subscription.regex())
                .assignment(describe(holding.granted().keySet()))
                .targetAssignment(describe(holding.target()))
                .memberType(member.isClassic() ? CLASSIC_MEMBER : CONSUMER_MEMBER);
    }

    private Assignment describe(Collection<TopicPartition> sorted) {
        return new Assignment()
                .topicPartitions(TopicPartition.byExistingTopic(
                        sorted,
                        view,
                        (topic, indexes) -> new TopicPartitions()
                                .topicId(topic.id())
                                .topicName(topic.name())
                                .partitions(indexes)));
    }
}
