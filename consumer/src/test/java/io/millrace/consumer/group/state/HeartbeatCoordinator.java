package io.millrace.consumer.group.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ConsumerGroupHeartbeatRequest;
import io.millrace.protocol.message.ConsumerGroupHeartbeatResponse;
import io.millrace.protocol.message.ConsumerGroupHeartbeatResponse.Assignment;
import io.millrace.protocol.message.ConsumerGroupHeartbeatResponse.TopicPartitions;
import io.millrace.protocol.message.Request;
import io.millrace.protocol.message.Response;
import io.millrace.spi.record.TopicPartition;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** KIP-848, with a round-robin target. A partition moves on when its owner reports it gone, as on a real broker. */
final class HeartbeatCoordinator implements ModelCoordinator {
    private static final class Member {
        Set<String> topics = Set.of();
        final Set<TopicPartition> assigned = new HashSet<>();
        final Set<TopicPartition> revoking = new HashSet<>();
    }

    private final FixedCatalog catalog;
    private final Map<String, Member> members = new TreeMap<>();

    HeartbeatCoordinator(FixedCatalog catalog) {
        this.catalog = catalog;
    }

    @Override
    public Set<String> memberIds() {
        return members.keySet();
    }

    @Override
    public void evict(String memberId) {
        members.remove(memberId);
    }

    @Override
    public void handle(Request<?> request, Consumer<Response> reply) {
        reply.accept(answer((ConsumerGroupHeartbeatRequest) request));
    }

    private Response answer(ConsumerGroupHeartbeatRequest request) {
        var response = new ConsumerGroupHeartbeatResponse().memberEpoch(1).heartbeatIntervalMs(50);
        if (request.memberEpoch() < 0) {
            evict(request.memberId());
            return response;
        }
        if (request.memberEpoch() == 0) {
            assertThat(request.topicPartitions()).isEmpty();
            assertThat(request.subscribedTopicNames()).isNotNull();
            assertThat(request.rebalanceTimeoutMs()).isPositive();
            members.putIfAbsent(request.memberId(), new Member());
        }
        Member member = members.get(request.memberId());
        if (member == null) {
            return response.errorCode(ErrorCode.UNKNOWN_MEMBER_ID.code());
        }
        if (request.subscribedTopicNames() != null) {
            member.topics = Set.copyOf(request.subscribedTopicNames());
        }
        if (request.topicPartitions() != null) {
            member.revoking.removeIf(partition -> request.topicPartitions().stream()
                    .noneMatch(topic -> topic.topicId().equals(FixedCatalog.idOf(partition.topic()))
                            && topic.partitions().contains(partition.partition())));
        }
        Set<TopicPartition> before = Set.copyOf(member.assigned);
        reconcile(member);
        boolean isFull = request.subscribedTopicNames() != null && request.topicPartitions() != null;
        return isFull || !before.equals(member.assigned) ? response.assignment(assignmentOf(member)) : response;
    }

    private void reconcile(Member member) {
        for (TopicPartition partition : catalog.partitionsOf(catalog.counts.keySet())) {
            List<Member> takers = members.values().stream()
                    .filter(other -> other.topics.contains(partition.topic()))
                    .toList();
            if (takers.isEmpty()
                    || !takers.get(partition.partition() % takers.size()).equals(member)) {
                if (member.assigned.remove(partition)) {
                    member.revoking.add(partition);
                }
            } else if (members.values().stream()
                    .noneMatch(other -> other.assigned.contains(partition) || other.revoking.contains(partition))) {
                member.assigned.add(partition);
            }
        }
    }

    private Assignment assignmentOf(Member member) {
        return new Assignment()
                .topicPartitions(catalog.counts.keySet().stream()
                        .map(topic -> new TopicPartitions()
                                .topicId(FixedCatalog.idOf(topic))
                                .partitions(member.assigned.stream()
                                        .filter(partition -> partition.topic().equals(topic))
                                        .map(TopicPartition::partition)
                                        .toList()))
                        .toList());
    }
}
