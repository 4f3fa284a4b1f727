package io.millrace.broker.group.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.broker.cluster.Refusals;
import io.millrace.broker.coordinator.Operation;
import io.millrace.broker.coordinator.Reply;
import io.millrace.broker.coordinator.Step;
import io.millrace.broker.group.GroupRecordFormat;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ConsumerGroupDescribeResponse;
import io.millrace.protocol.message.ConsumerGroupHeartbeatRequest;
import io.millrace.protocol.message.ConsumerGroupHeartbeatResponse;
import io.millrace.protocol.message.DescribeGroupsResponse;
import io.millrace.protocol.message.HeartbeatRequest;
import io.millrace.protocol.message.HeartbeatResponse;
import io.millrace.protocol.message.JoinGroupRequest;
import io.millrace.protocol.message.JoinGroupResponse;
import io.millrace.protocol.message.LeaveGroupRequest.MemberIdentity;
import io.millrace.protocol.message.ListGroupsResponse;
import io.millrace.protocol.message.OffsetCommitRequest;
import io.millrace.protocol.message.OffsetFetchRequest;
import io.millrace.protocol.message.SyncGroupRequest;
import io.millrace.protocol.message.SyncGroupResponse;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/** One shard of groups, with a log in memory and time that moves when told. All requests are for one group. */
final class ShardFixture {
    static final String GROUP = "group";
    static final int SESSION_MILLIS = 10_000;
    static final int REBALANCE_MILLIS = 30_000;
    static final int MAX_MEMBERS = 60;
    static final long MEMORY_BYTES = 1 << 20;
    static final long RETENTION_MILLIS = 3_600_000;
    static final GroupSettings SETTINGS = new GroupSettings(
            MEMORY_BYTES,
            MAX_MEMBERS,
            1024,
            RETENTION_MILLIS,
            10,
            new GroupSettings.Classic(1000, 60_000, 20, 300, 3000),
            SESSION_MILLIS,
            500);

    private static final Client CLIENT = new Client("client", "/host");
    private static final GroupRecordFormat FORMAT = new GroupRecordFormat();

    private record Stored(ByteBuffer key, ByteBuffer value) {
        @SuppressWarnings("ByteBufferBackingArray") // Each wraps a whole array.
        GroupRecord read() {
            return FORMAT.read(key.array(), value == null ? null : value.array());
        }
    }

    final FakeTopics topics = new FakeTopics();
    final ConsumerBytes bytes = new ConsumerBytes(topics);
    boolean refusesWrites;
    long otherShardsBytes;

    private final Random random;
    private final List<Stored> log = new ArrayList<>();
    private final List<Reply<?>> replies = new ArrayList<>();
    private Groups groups;
    private long nowMillis;
    private long wallMillis = 1_800_000_000_000L;

    ShardFixture(long seed) {
        random = new Random(seed);
        groups = newGroups();
    }

    private Groups newGroups() {
        return new Groups(SETTINGS, topics, topics::version, () -> otherShardsBytes + sizeInBytes(), random);
    }

    <T> CompletableFuture<T> begin(Operation<Groups, GroupRecord, T> operation) {
        var step = new Step<>(groups, nowMillis, wallMillis);
        var reply = new Reply<T>();
        try {
            operation.run(groups, step, reply);
            if (refusesWrites && !step.records().isEmpty()) {
                throw new ApiException(ErrorCode.COORDINATOR_NOT_AVAILABLE, "The disk is full.");
            }
        } catch (ApiException refusal) {
            step.abort(reply, refusal);
        }
        for (GroupRecord record : step.records()) {
            byte[] value = FORMAT.value(record);
            log.add(new Stored(ByteBuffer.wrap(FORMAT.key(record)), value == null ? null : ByteBuffer.wrap(value)));
        }
        step.deliver();
        replies.add(reply);
        replies.removeIf(each -> each.response().isDone());
        return reply.response();
    }

    <T> CompletableFuture<T> ask(BiFunction<Groups, Step<GroupRecord>, T> function) {
        return begin(Operation.answering(function));
    }

    /** What a request was answered with, which it must have been. */
    static <T> T answer(CompletableFuture<T> response) {
        assertThat(response).isCompleted();
        return response.join();
    }

    static ErrorCode errorOf(CompletableFuture<?> response) {
        assertThat(response).isDone();
        return response.handle((ok, failure) ->
                        failure == null ? ErrorCode.NONE : ((ApiException) Refusals.causeOf(failure)).error())
                .join();
    }

    void pass(long millis) {
        long endMillis = nowMillis + millis;
        while (groups.nextDeadline() <= endMillis) {
            moveTo(Math.max(nowMillis, groups.nextDeadline()));
            var met = ask((state, step) -> {
                state.onDeadline(step);
                return true;
            });
            if (met.isCompletedExceptionally()) {
                break;
            }
        }
        moveTo(endMillis);
    }

    private void moveTo(long millis) {
        wallMillis += millis - nowMillis;
        nowMillis = millis;
    }

    long sizeInBytes() {
        return groups.sizeInBytes();
    }

    int recordCount() {
        return log.size();
    }

    /** Compacts some of the log and loads it, and checks that the result is the state that was live. */
    void reload() {
        Map<ByteBuffer, Stored> latest = new HashMap<>();
        log.forEach(stored -> latest.put(stored.key(), stored));
        compactFirst(random.nextInt(log.size() + 1));
        Object shown = everythingShown();
        latest.values().stream()
                .map(Stored::read)
                .forEach(record -> assertThat(groups.replay(record, nowMillis)).isEqualTo(record));
        replies.forEach(reply ->
                reply.response().completeExceptionally(new ApiException(ErrorCode.NOT_COORDINATOR, "Unloaded.")));
        groups = newGroups();
        nowMillis = 0;
        log.forEach(stored -> groups.replay(stored.read(), 0));
        assertThat(everythingShown()).isEqualTo(shown);
    }

    private void compactFirst(int count) {
        Set<ByteBuffer> later = new HashSet<>();
        for (int at = count - 1; at >= 0; at--) {
            if (!later.add(log.get(at).key()) || log.get(at).value() == null) {
                log.remove(at);
            }
        }
    }

    private Object everythingShown() {
        var all =
                new OffsetFetchRequest.OffsetFetchRequestGroup().groupId(GROUP).topics(null);
        return List.of(
                groups.descriptions().list(),
                groups.offsets().fetch(all, (short) 9),
                state().equals("Dead") ? "" : isOnConsumerProtocol() ? describeConsumer() : describeClassic());
    }

    String state() {
        return groups.descriptions().list().stream()
                .map(ListGroupsResponse.ListedGroup::groupState)
                .findAny()
                .orElse("Dead");
    }

    boolean isOnConsumerProtocol() {
        return groups.descriptions().list().stream()
                .anyMatch(group -> group.groupType().equals("consumer"));
    }

    DescribeGroupsResponse.DescribedGroup describeClassic() {
        return groups.descriptions().classic(GROUP);
    }

    ConsumerGroupDescribeResponse.DescribedGroup describeConsumer() {
        return groups.descriptions().consumer(GROUP);
    }

    List<String> memberIds() {
        if (state().equals("Dead")) {
            return List.of();
        }
        return isOnConsumerProtocol()
                ? describeConsumer().members().stream()
                        .map(each -> each.memberId())
                        .toList()
                : describeClassic().members().stream()
                        .map(each -> each.memberId())
                        .toList();
    }

    CompletableFuture<JoinGroupResponse> join(JoinGroupRequest request, int version) {
        return begin((state, step, reply) -> state.membership().join(request, (short) version, CLIENT, step, reply));
    }

    CompletableFuture<SyncGroupResponse> sync(SyncGroupRequest request) {
        return begin((state, step, reply) -> state.membership().sync(request, step, reply));
    }

    CompletableFuture<HeartbeatResponse> heartbeat(HeartbeatRequest request) {
        return ask((state, step) -> state.membership().heartbeat(request, step));
    }

    ErrorCode heartbeat(JoinGroupResponse joined) {
        var response = heartbeat(Requests.heartbeat(joined));
        return response.isCompletedExceptionally()
                ? errorOf(response)
                : ErrorCode.byCode(answer(response).errorCode());
    }

    CompletableFuture<ErrorCode> leave(String memberId, String instanceId) {
        var leavers = List.of(new MemberIdentity().memberId(memberId).groupInstanceId(instanceId));
        return ask((state, step) -> ErrorCode.byCode(
                state.membership().leave(GROUP, leavers, step).get(0).errorCode()));
    }

    CompletableFuture<ConsumerGroupHeartbeatResponse> send(ConsumerGroupHeartbeatRequest request) {
        return ask((state, step) -> state.membership().consumerHeartbeat(request, (short) 1, CLIENT, step));
    }

    ErrorCode commit(OffsetCommitRequest request) {
        var response = ask((state, step) -> state.offsets().commit(request, (short) 9, step));
        return response.isCompletedExceptionally()
                ? errorOf(response)
                : ErrorCode.byCode(
                        answer(response).topics().get(0).partitions().get(0).errorCode());
    }

    long committed(String topic, int index) {
        var wanted =
                new OffsetFetchRequest.OffsetFetchRequestTopics().name(topic).partitionIndexes(List.of(index));
        var request =
                new OffsetFetchRequest.OffsetFetchRequestGroup().groupId(GROUP).topics(List.of(wanted));
        var found =
                groups.offsets().fetch(request, (short) 9).get(0).partitions().get(0);
        assertThat(found.errorCode()).isZero();
        return found.committedOffset();
    }
}
