package io.millrace.consumer.group.state;

import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.HeartbeatRequest;
import io.millrace.protocol.message.HeartbeatResponse;
import io.millrace.protocol.message.JoinGroupRequest;
import io.millrace.protocol.message.JoinGroupRequest.JoinGroupRequestProtocol;
import io.millrace.protocol.message.JoinGroupResponse;
import io.millrace.protocol.message.LeaveGroupRequest;
import io.millrace.protocol.message.LeaveGroupRequest.MemberIdentity;
import io.millrace.protocol.message.LeaveGroupResponse;
import io.millrace.protocol.message.Request;
import io.millrace.protocol.message.Response;
import io.millrace.protocol.message.SyncGroupRequest;
import io.millrace.protocol.message.SyncGroupRequest.SyncGroupRequestAssignment;
import io.millrace.protocol.message.SyncGroupResponse;
import io.millrace.spi.record.TopicPartition;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The classic protocol, cooperative (KIP-429): one member assigns, all go on reading through a rebalance, and a
 * partition moves in two rounds. Guarded by the consumer's lock.
 */
public final class ClassicMembership extends Membership {
    private static final String PROTOCOL_TYPE = "consumer";
    private static final String ASSIGNOR = "cooperative-sticky";
    private static final int NO_GENERATION = -1;

    private enum Phase {
        JOINING,
        SYNCING,
        STABLE
    }

    private Phase phase = Phase.JOINING;
    private String memberId = "";
    private int generation = NO_GENERATION;
    private long heartbeatAtMillis;
    private Set<String> toldTopics = Set.of();
    /** What the group keeps from others for this member's sake. Giving up any of it takes another round. */
    private Set<TopicPartition> reserved = new HashSet<>();

    // These three are empty unless this member leads.
    private List<Applicant> applicants = List.of();
    private final Map<String, Integer> partitionCounts = new TreeMap<>();
    private boolean mustAssign;

    public ClassicMembership(MemberSettings settings, Holdings holdings, Catalog catalog) {
        super(settings, holdings, catalog);
    }

    @Override
    public @Nullable Identity identity() {
        return generation == NO_GENERATION ? null : new Identity(memberId, generation);
    }

    @Override
    @Nullable
    Request<?> dueRequest(long nowMillis) {
        if (phase == Phase.STABLE && needsAnotherRound()) {
            phase = Phase.JOINING;
        }
        return switch (phase) {
            case JOINING -> join();
            case SYNCING -> applicants.isEmpty() || catalog.isFresh() ? sync() : null;
            case STABLE -> nowMillis >= heartbeatAtMillis ? heartbeat() : null;
        };
    }

    @Override
    @Nullable
    Request<?> farewell() {
        if (memberId.isEmpty() || settings.instanceId() != null) {
            return null;
        }
        return new LeaveGroupRequest()
                .groupId(settings.groupId())
                .memberId(memberId)
                .members(List.of(new MemberIdentity().memberId(memberId)));
    }

    @Override
    ErrorCode errorOf(Response response) {
        if (response instanceof JoinGroupResponse join) {
            return ErrorCode.byCode(join.errorCode());
        } else if (response instanceof SyncGroupResponse sync) {
            return ErrorCode.byCode(sync.errorCode());
        } else if (response instanceof HeartbeatResponse heartbeat) {
            return ErrorCode.byCode(heartbeat.errorCode());
        }
        return ErrorCode.byCode(((LeaveGroupResponse) response).errorCode());
    }

    @Override
    Outcome accept(Response response, ErrorCode error, long nowMillis) {
        heartbeatAtMillis = nowMillis + settings.heartbeatIntervalMillis();
        switch (error) {
            case NONE -> {
                if (response instanceof JoinGroupResponse join) {
                    onJoined(join);
                } else if (response instanceof SyncGroupResponse sync) {
                    onSynced(sync);
                }
            }
            case MEMBER_ID_REQUIRED -> memberId = ((JoinGroupResponse) response).memberId();
            case REBALANCE_IN_PROGRESS -> phase = Phase.JOINING;
            case ILLEGAL_GENERATION -> startOver(nowMillis);
            case UNKNOWN_MEMBER_ID -> {
                memberId = "";
                startOver(nowMillis);
            }
            default -> throw refusal(error, null);
        }
        return Outcome.CARRY_ON;
    }

    @Override
    void doubtLastRequest() {
        if (phase == Phase.SYNCING) {
            phase = Phase.JOINING;
        }
    }

    private boolean needsAnotherRound() {
        if (!topics.equals(toldTopics)) {
            return true;
        }
        if (!reserved.isEmpty() && holdings.isSettled()) {
            boolean gaveUpSome = !holdings.claimed().containsAll(reserved);
            reserved.clear();
            if (gaveUpSome) {
                return true;
            }
        }
        // Only growth counts: a topic may seem to be gone while a broker restarts.
        return partitionCounts.entrySet().stream()
                .anyMatch(topic -> catalog.partitionCount(topic.getKey()) > topic.getValue());
    }

    private JoinGroupRequest join() {
        toldTopics = topics;
        reserved = holdings.claimed();
        byte[] subscription = ConsumerProtocol.encodeSubscription(topics, reserved, generation);
        return new JoinGroupRequest()
                .groupId(settings.groupId())
                .sessionTimeoutMs(settings.sessionTimeoutMillis())
                .rebalanceTimeoutMs(settings.maxPollIntervalMillis())
                .memberId(memberId)
                .groupInstanceId(settings.instanceId())
                .protocolType(PROTOCOL_TYPE)
                .protocols(List.of(new JoinGroupRequestProtocol().name(ASSIGNOR).metadata(subscription)));
    }

    private void onJoined(JoinGroupResponse join) {
        phase = Phase.SYNCING;
        memberId = join.memberId();
        generation = join.generationId();
        applicants = join.members().stream()
                .map(member -> ConsumerProtocol.decodeSubscription(member.memberId(), member.metadata()))
                .toList();
        mustAssign = !join.skipAssignment();
        partitionCounts.clear();
        applicants.forEach(applicant -> applicant.topics().forEach(topic -> partitionCounts.put(topic, 0)));
        if (!applicants.isEmpty()) {
            catalog.refresh(Set.copyOf(partitionCounts.keySet()));
        }
    }

    private SyncGroupRequest sync() {
        partitionCounts.replaceAll((topic, count) -> catalog.partitionCount(topic));
        List<SyncGroupRequestAssignment> shares = new ArrayList<>();
        if (mustAssign) {
            StickyAssignor.assign(applicants, partitionCounts)
                    .forEach((member, share) -> shares.add(new SyncGroupRequestAssignment()
                            .memberId(member)
                            .assignment(ConsumerProtocol.encodeAssignment(share))));
        }
        return new SyncGroupRequest()
                .groupId(settings.groupId())
                .generationId(generation)
                .memberId(memberId)
                .groupInstanceId(settings.instanceId())
                .protocolType(PROTOCOL_TYPE)
                .protocolName(ASSIGNOR)
                .assignments(shares);
    }

    private void onSynced(SyncGroupResponse sync) {
        phase = Phase.STABLE;
        Set<TopicPartition> share = ConsumerProtocol.decodeAssignment(sync.assignment());
        reserved.addAll(share);
        holdings.aimAt(share);
        holdings.keepOnly(topics);
    }

    private HeartbeatRequest heartbeat() {
        return new HeartbeatRequest()
                .groupId(settings.groupId())
                .generationId(generation)
                .memberId(memberId)
                .groupInstanceId(settings.instanceId());
    }

    private void startOver(long nowMillis) {
        phase = Phase.JOINING;
        generation = NO_GENERATION;
        holdings.lose();
        retryLater(nowMillis);
    }
}
