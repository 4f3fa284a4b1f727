package io.millrace.broker.group.state;

import static io.millrace.broker.group.state.ShardFixture.GROUP;

import io.millrace.protocol.StoredData;
import io.millrace.protocol.message.ConsumerGroupHeartbeatRequest;
import io.millrace.protocol.message.ConsumerGroupHeartbeatResponse;
import io.millrace.protocol.message.ConsumerProtocolSubscription;
import io.millrace.protocol.message.HeartbeatRequest;
import io.millrace.protocol.message.JoinGroupRequest;
import io.millrace.protocol.message.JoinGroupRequest.JoinGroupRequestProtocol;
import io.millrace.protocol.message.JoinGroupResponse;
import io.millrace.protocol.message.OffsetCommitRequest;
import io.millrace.protocol.message.OffsetCommitRequest.OffsetCommitRequestPartition;
import io.millrace.protocol.message.OffsetCommitRequest.OffsetCommitRequestTopic;
import io.millrace.protocol.message.SyncGroupRequest;
import io.millrace.protocol.message.SyncGroupRequest.SyncGroupRequestAssignment;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Ordinary requests for the group of a {@link ShardFixture}. */
final class Requests {
    private Requests() {}

    static JoinGroupRequest join(String memberId, String... topics) {
        return join(memberId, new ConsumerProtocolSubscription().topics(List.of(topics)));
    }

    static JoinGroupRequest join(String memberId, ConsumerProtocolSubscription subscription) {
        return new JoinGroupRequest()
                .groupId(GROUP)
                .memberId(memberId)
                .sessionTimeoutMs(ShardFixture.SESSION_MILLIS)
                .rebalanceTimeoutMs(ShardFixture.REBALANCE_MILLIS)
                .protocolType("consumer")
                .protocols(List.of(protocol("range").metadata(StoredData.encode(subscription, (short) 1))));
    }

    static JoinGroupRequestProtocol protocol(String name) {
        return new JoinGroupRequestProtocol().name(name);
    }

    static SyncGroupRequest sync(JoinGroupResponse joined, Map<String, byte[]> assignments) {
        return new SyncGroupRequest()
                .groupId(GROUP)
                .memberId(joined.memberId())
                .generationId(joined.generationId())
                .assignments(assignments.entrySet().stream()
                        .map(each -> new SyncGroupRequestAssignment()
                                .memberId(each.getKey())
                                .assignment(each.getValue()))
                        .toList());
    }

    static HeartbeatRequest heartbeat(JoinGroupResponse joined) {
        return new HeartbeatRequest().groupId(GROUP).memberId(joined.memberId()).generationId(joined.generationId());
    }

    static ConsumerGroupHeartbeatRequest enter(String memberId, String... topics) {
        return beat(memberId, 0, List.of())
                .rebalanceTimeoutMs(ShardFixture.REBALANCE_MILLIS)
                .subscribedTopicNames(List.of(topics));
    }

    static ConsumerGroupHeartbeatRequest beat(String memberId, int epoch) {
        return new ConsumerGroupHeartbeatRequest()
                .groupId(GROUP)
                .memberId(memberId)
                .memberEpoch(epoch);
    }

    static ConsumerGroupHeartbeatRequest beat(String memberId, int epoch, Collection<TopicPartition> inUse) {
        return beat(memberId, epoch)
                .topicPartitions(TopicPartition.byTopic(
                        new TreeSet<>(inUse),
                        (topicId, indexes) -> new ConsumerGroupHeartbeatRequest.TopicPartitions()
                                .topicId(topicId)
                                .partitions(indexes)));
    }

    static Set<TopicPartition> assignmentIn(ConsumerGroupHeartbeatResponse response) {
        return TopicPartition.setOf(
                response.assignment().topicPartitions(), each -> each.topicId(), each -> each.partitions());
    }

    static OffsetCommitRequest commit(String memberId, int epoch, String topic, int index, long offset) {
        var partition = new OffsetCommitRequestPartition().partitionIndex(index).committedOffset(offset);
        return new OffsetCommitRequest()
                .groupId(GROUP)
                .memberId(memberId)
                .generationIdOrMemberEpoch(epoch)
                .topics(List.of(new OffsetCommitRequestTopic().name(topic).partitions(List.of(partition))));
    }
}
