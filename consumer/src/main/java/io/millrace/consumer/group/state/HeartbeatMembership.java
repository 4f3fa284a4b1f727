package io.millrace.consumer.group.state;

import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ConsumerGroupHeartbeatRequest;
import io.millrace.protocol.message.ConsumerGroupHeartbeatResponse;
import io.millrace.protocol.message.Request;
import io.millrace.protocol.message.Response;
import io.millrace.spi.record.TopicPartition;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** KIP-848: the broker assigns, and one kind of request carries everything. Guarded by the consumer's lock. */
public final class HeartbeatMembership extends Membership {
    private static final int JOINING_EPOCH = 0;
    private static final int LEAVING_EPOCH = -1;
    private static final int STATIC_LEAVING_EPOCH = -2;

    /** The id under which each topic was last assigned. A topic that is created again has a new one. */
    private final Map<String, UUID> assignedIds = new HashMap<>();

    private String memberId;
    private int epoch = JOINING_EPOCH;
    private long dueAtMillis = Long.MIN_VALUE;
    private Map<UUID, Set<Integer>> assigned = Map.of();
    private boolean hasUnnamedTopics;
    private boolean wasSettled;

    // What the coordinator was last told, and need not be told again. Null if that is in doubt.
    private @Nullable Set<String> toldTopics;
    private @Nullable Map<UUID, Set<Integer>> toldClaims;

    public HeartbeatMembership(MemberSettings settings, Holdings holdings, Catalog catalog, String memberId) {
        super(settings, holdings, catalog);
        this.memberId = memberId;
    }

    @Override
    public @Nullable Identity identity() {
        return epoch == JOINING_EPOCH ? null : new Identity(memberId, epoch);
    }

    @Override
    @Nullable
    Request<?> dueRequest(long nowMillis) {
        boolean topicsChanged = !topics.equals(toldTopics);
        if (hasUnnamedTopics) {
            aim();
        }
        boolean isDue = topicsChanged || nowMillis >= dueAtMillis;
        if (!isDue && wasSettled) {
            return null;
        }
        wasSettled = holdings.isSettled();
        Map<UUID, Set<Integer>> claims = claims();
        if (!isDue && claims.equals(toldClaims)) {
            return null;
        }
        ConsumerGroupHeartbeatRequest request = heartbeat(epoch);
        if (topicsChanged) {
            request.subscribedTopicNames(List.copyOf(new TreeSet<>(topics)))
                    .rebalanceTimeoutMs(settings.maxPollIntervalMillis())
                    .serverAssignor(settings.remoteAssignor());
        }
        if (!claims.equals(toldClaims)) {
            request.topicPartitions(claims.entrySet().stream()
                    .map(topic -> new ConsumerGroupHeartbeatRequest.TopicPartitions()
                            .topicId(topic.getKey())
                            .partitions(List.copyOf(topic.getValue())))
                    .toList());
        }
        toldTopics = topics;
        toldClaims = claims;
        return request;
    }

    @Override
    Request<?> farewell() {
        return heartbeat(settings.instanceId() == null ? LEAVING_EPOCH : STATIC_LEAVING_EPOCH);
    }

    @Override
    ErrorCode errorOf(Response response) {
        return ErrorCode.byCode(((ConsumerGroupHeartbeatResponse) response).errorCode());
    }

    @Override
    Outcome accept(Response response, ErrorCode error, long nowMillis) {
        var answer = (ConsumerGroupHeartbeatResponse) response;
        switch (error) {
            case NONE -> adopt(answer, nowMillis);
            case FENCED_MEMBER_EPOCH, UNKNOWN_MEMBER_ID -> startOver(nowMillis);
            case UNSUPPORTED_VERSION, GROUP_ID_NOT_FOUND -> {
                // To a newcomer: the protocol is turned off, or the group is classic and cannot be converted.
                if (epoch == JOINING_EPOCH) {
                    return Outcome.USE_CLASSIC_PROTOCOL;
                }
                startOver(nowMillis);
            }
            default -> throw refusal(error, answer.errorMessage());
        }
        return Outcome.CARRY_ON;
    }

    @Override
    void onResubscribed() {
        if (!isLeaving()) {
            aim();
        }
    }

    @Override
    void doubtLastRequest() {
        toldTopics = null;
        toldClaims = null;
    }

    private void adopt(ConsumerGroupHeartbeatResponse answer, long nowMillis) {
        String givenId = answer.memberId();
        if (givenId != null && !givenId.isEmpty()) {
            memberId = givenId;
        }
        epoch = answer.memberEpoch();
        dueAtMillis = nowMillis + answer.heartbeatIntervalMs();
        var assignment = answer.assignment();
        if (assignment != null) {
            assigned = new TreeMap<>();
            assignment
                    .topicPartitions()
                    .forEach(topic -> assigned.put(topic.topicId(), Set.copyOf(topic.partitions())));
            aim();
            if (hasUnnamedTopics) {
                catalog.refresh(topics);
            }
        }
    }

    private void startOver(long nowMillis) {
        epoch = JOINING_EPOCH;
        assigned = Map.of();
        holdings.lose();
        retryLater(nowMillis);
    }

    private void aim() {
        Set<TopicPartition> target = new HashSet<>();
        boolean wereUnnamed = hasUnnamedTopics;
        hasUnnamedTopics = false;
        assigned.forEach((id, partitions) -> {
            String name = nameOf(id);
            if (name == null) {
                hasUnnamedTopics = true;
            } else if (topics.contains(name)) {
                assignedIds.put(name, id);
                partitions.forEach(index -> target.add(new TopicPartition(name, index)));
            }
        });
        if (wereUnnamed && hasUnnamedTopics && catalog.isFresh()) {
            catalog.refresh(topics); // The broker that was asked lags behind the coordinator.
        }
        holdings.aimAt(target);
        wasSettled = false;
    }

    /** A gap in the catalog, as while a broker restarts, must not look like a revocation. */
    private @Nullable String nameOf(UUID id) {
        String name = catalog.nameOf(id);
        if (name != null) {
            return name;
        }
        return assignedIds.entrySet().stream()
                .filter(topic -> topic.getValue().equals(id))
                .map(Map.Entry::getKey)
                .findAny()
                .orElse(null);
    }

    private Map<UUID, Set<Integer>> claims() {
        Map<UUID, Set<Integer>> claims = new TreeMap<>();
        assigned.forEach((id, partitions) -> claims.put(id, new TreeSet<>(partitions)));
        for (TopicPartition partition : holdings.claimed()) {
            claims.computeIfAbsent(assignedIds.get(partition.topic()), id -> new TreeSet<>())
                    .add(partition.partition());
        }
        return claims;
    }

    private ConsumerGroupHeartbeatRequest heartbeat(int memberEpoch) {
        return new ConsumerGroupHeartbeatRequest()
                .groupId(settings.groupId())
                .memberId(memberId)
                .memberEpoch(memberEpoch)
                .instanceId(settings.instanceId());
    }
}
