package io.millrace.broker.group.state;

import io.millrace.broker.cluster.Topic;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.StoredData;
import io.millrace.protocol.message.ConsumerProtocolSubscription;
import io.millrace.protocol.message.JoinGroupResponse;
import io.millrace.protocol.message.SyncGroupResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;

/** A classic consumer, eager or cooperative, which also assigns when it leads. */
final class SimulatedClassicMember extends SimulatedMember {
    private enum Next {
        JOIN,
        SYNC,
        HEARTBEAT
    }

    private final boolean isCooperative;
    private Next next = Next.JOIN;
    private JoinGroupResponse joined = new JoinGroupResponse();
    private Set<TopicPartition> told = Set.of();
    private long assignedTopicsVersion;

    SimulatedClassicMember(
            ShardFixture shard, Random random, String instanceId, List<String> topics, boolean isCooperative) {
        super(shard, random, instanceId, topics);
        this.isCooperative = isCooperative;
    }

    @Override
    void act() {
        if (next == Next.JOIN) {
            join();
        } else if (next == Next.SYNC) {
            var request = Requests.sync(joined, assign()).groupInstanceId(instanceId);
            call(() -> shard.sync(request), this::onSynced, this::onError);
        } else if (getsToIt() && (inUse.retainAll(told) || leadsOnOldTopics())) {
            next = Next.JOIN;
        } else {
            call(
                    () -> shard.heartbeat(Requests.heartbeat(joined).groupInstanceId(instanceId)),
                    response -> onHeartbeat(ErrorCode.byCode(response.errorCode())),
                    this::onHeartbeat);
        }
    }

    private boolean leadsOnOldTopics() {
        return joined.leader().equals(id) && assignedTopicsVersion != shard.topics.version();
    }

    private void join() {
        inUse.retainAll(isCooperative ? told : Set.of());
        var subscription = new ConsumerProtocolSubscription()
                .topics(topics)
                .generationId(joined.generationId())
                .ownedPartitions(TopicPartition.byExistingTopic(
                        inUse,
                        shard.topics,
                        (topic, indexes) -> new ConsumerProtocolSubscription.TopicPartition()
                                .topic(topic.name())
                                .partitions(indexes)));
        call(
                () -> shard.join(Requests.join(id, subscription).groupInstanceId(instanceId), 9),
                this::onJoined,
                this::onError);
    }

    private void onJoined(JoinGroupResponse response) {
        id = response.memberId();
        if (response.errorCode() == 0) {
            joined = response;
            next = Next.SYNC;
        }
    }

    /** Deals the partitions round, and holds back any that another member is still using. */
    private Map<String, byte[]> assign() {
        assignedTopicsVersion = joined.skipAssignment() ? -1 : shard.topics.version();
        Map<String, Set<TopicPartition>> shares = new HashMap<>();
        for (Topic topic : shard.topics.topics()) {
            var wanting = joined.members().stream()
                    .filter(member -> subscriptionOf(member).topics().contains(topic.name()))
                    .toList();
            for (int index = 0; index < topic.partitions().size() && !wanting.isEmpty(); index++) {
                String owner = wanting.get(index % wanting.size()).memberId();
                if (!isUsedByAnother(topic, index, owner)) {
                    shares.computeIfAbsent(owner, first -> new TreeSet<>()).add(new TopicPartition(topic.id(), index));
                }
            }
        }
        Map<String, byte[]> assignments = new HashMap<>();
        shares.forEach((owner, share) -> assignments.put(owner, shard.bytes.assignment(share)));
        return assignments;
    }

    private boolean isUsedByAnother(Topic topic, int index, String owner) {
        return joined.members().stream()
                .filter(member -> !member.memberId().equals(owner))
                .flatMap(member -> subscriptionOf(member).ownedPartitions().stream())
                .anyMatch(owned ->
                        owned.topic().equals(topic.name()) && owned.partitions().contains(index));
    }

    private static ConsumerProtocolSubscription subscriptionOf(JoinGroupResponse.JoinGroupResponseMember member) {
        return StoredData.decode(member.metadata(), (short) 3, ConsumerProtocolSubscription::read);
    }

    private void onSynced(SyncGroupResponse response) {
        told = shard.bytes.assigned(response.assignment());
        inUse.addAll(told);
        next = Next.HEARTBEAT;
    }

    private void onHeartbeat(ErrorCode error) {
        if (error != ErrorCode.NONE && !error.isRetriable()) {
            onError(error);
        }
    }

    private void onError(ErrorCode error) {
        next = Next.JOIN;
        if (error == ErrorCode.UNKNOWN_MEMBER_ID || error == ErrorCode.ILLEGAL_GENERATION) {
            inUse.clear();
            id = error == ErrorCode.UNKNOWN_MEMBER_ID ? "" : id;
        }
    }

    @Override
    void leave() {
        if (instanceId == null) {
            var unused = shard.leave(id, null);
        }
    }

    @Override
    int epoch() {
        return joined.generationId();
    }
}
