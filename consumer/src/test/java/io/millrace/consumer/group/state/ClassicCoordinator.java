package io.millrace.consumer.group.state;

import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.HeartbeatRequest;
import io.millrace.protocol.message.HeartbeatResponse;
import io.millrace.protocol.message.JoinGroupRequest;
import io.millrace.protocol.message.JoinGroupResponse;
import io.millrace.protocol.message.JoinGroupResponse.JoinGroupResponseMember;
import io.millrace.protocol.message.LeaveGroupRequest;
import io.millrace.protocol.message.LeaveGroupResponse;
import io.millrace.protocol.message.Request;
import io.millrace.protocol.message.Response;
import io.millrace.protocol.message.SyncGroupRequest;
import io.millrace.protocol.message.SyncGroupResponse;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The classic protocol: every join starts a round, which ends when all members have joined. */
final class ClassicCoordinator implements ModelCoordinator {
    private final NavigableMap<String, byte[]> subscriptions = new TreeMap<>();
    private final Set<String> invited = new HashSet<>();
    private final Map<String, Consumer<Response>> joining = new TreeMap<>();
    private final Map<String, Consumer<Response>> syncing = new TreeMap<>();
    private final Map<String, byte[]> shares = new TreeMap<>();
    private boolean isRebalancing;
    private int generation;
    private int issuedIds;

    @Override
    public Set<String> memberIds() {
        return subscriptions.keySet();
    }

    @Override
    public void evict(String memberId) {
        subscriptions.remove(memberId);
        Consumer<Response> waiting = joining.remove(memberId);
        if (waiting != null) {
            waiting.accept(new JoinGroupResponse().errorCode(ErrorCode.UNKNOWN_MEMBER_ID.code()));
        }
        rebalance();
    }

    @Override
    public void handle(Request<?> request, Consumer<Response> reply) {
        if (request instanceof JoinGroupRequest join) {
            join(join, reply);
        } else if (request instanceof SyncGroupRequest sync) {
            sync(sync, reply);
        } else if (request instanceof HeartbeatRequest beat) {
            reply.accept(new HeartbeatResponse().errorCode(standing(beat.memberId(), beat.generationId())));
        } else {
            evict(((LeaveGroupRequest) request).memberId());
            reply.accept(new LeaveGroupResponse());
        }
    }

    private void join(JoinGroupRequest join, Consumer<Response> reply) {
        String id = join.memberId();
        if (id.isEmpty()) {
            String issued = "member-" + ++issuedIds;
            invited.add(issued);
            reply.accept(new JoinGroupResponse().memberId(issued).errorCode(ErrorCode.MEMBER_ID_REQUIRED.code()));
        } else if (invited.remove(id) || subscriptions.containsKey(id)) {
            subscriptions.put(id, join.protocols().get(0).metadata());
            joining.put(id, reply);
            rebalance();
        } else {
            reply.accept(new JoinGroupResponse().errorCode(ErrorCode.UNKNOWN_MEMBER_ID.code()));
        }
    }

    private void rebalance() {
        shares.clear();
        syncing.values()
                .forEach(reply ->
                        reply.accept(new SyncGroupResponse().errorCode(ErrorCode.REBALANCE_IN_PROGRESS.code())));
        syncing.clear();
        isRebalancing = !joining.keySet().containsAll(subscriptions.keySet());
        if (isRebalancing) {
            return;
        }
        generation++;
        List<JoinGroupResponseMember> all = subscriptions.entrySet().stream()
                .map(member ->
                        new JoinGroupResponseMember().memberId(member.getKey()).metadata(member.getValue()))
                .toList();
        joining.forEach((id, reply) -> reply.accept(new JoinGroupResponse()
                .generationId(generation)
                .memberId(id)
                .leader(subscriptions.firstKey())
                .members(id.equals(subscriptions.firstKey()) ? all : List.of())));
        joining.clear();
    }

    private void sync(SyncGroupRequest sync, Consumer<Response> reply) {
        short error = standing(sync.memberId(), sync.generationId());
        if (error != ErrorCode.NONE.code()) {
            reply.accept(new SyncGroupResponse().errorCode(error));
            return;
        }
        syncing.put(sync.memberId(), reply);
        sync.assignments().forEach(share -> shares.put(share.memberId(), share.assignment()));
        if (!shares.isEmpty()) {
            syncing.forEach((id, waiting) -> waiting.accept(new SyncGroupResponse().assignment(shares.get(id))));
            syncing.clear();
        }
    }

    private short standing(String memberId, int memberGeneration) {
        if (!subscriptions.containsKey(memberId)) {
            return ErrorCode.UNKNOWN_MEMBER_ID.code();
        } else if (memberGeneration != generation) {
            return ErrorCode.ILLEGAL_GENERATION.code();
        }
        return (isRebalancing ? ErrorCode.REBALANCE_IN_PROGRESS : ErrorCode.NONE).code();
    }
}
