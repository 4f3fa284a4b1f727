package io.millrace.acceptance.wire;

import static io.millrace.acceptance.support.Responses.assertError;
import static io.millrace.acceptance.support.Responses.only;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.Server;
import java.io.IOException;
import java.util.List;
import org.apache.kafka.common.message.ConsumerGroupDescribeRequestData;
import org.apache.kafka.common.message.ConsumerGroupDescribeResponseData;
import org.apache.kafka.common.message.ConsumerGroupHeartbeatRequestData;
import org.apache.kafka.common.message.ConsumerGroupHeartbeatResponseData;
import org.apache.kafka.common.message.DescribeGroupsRequestData;
import org.apache.kafka.common.message.DescribeGroupsResponseData;
import org.apache.kafka.common.message.FindCoordinatorRequestData;
import org.apache.kafka.common.message.FindCoordinatorResponseData;
import org.apache.kafka.common.message.HeartbeatRequestData;
import org.apache.kafka.common.message.HeartbeatResponseData;
import org.apache.kafka.common.message.JoinGroupRequestData;
import org.apache.kafka.common.message.JoinGroupRequestData.JoinGroupRequestProtocol;
import org.apache.kafka.common.message.JoinGroupResponseData;
import org.apache.kafka.common.message.LeaveGroupRequestData;
import org.apache.kafka.common.message.LeaveGroupResponseData;
import org.apache.kafka.common.message.ListGroupsRequestData;
import org.apache.kafka.common.message.ListGroupsResponseData;
import org.apache.kafka.common.message.SyncGroupRequestData;
import org.apache.kafka.common.message.SyncGroupRequestData.SyncGroupRequestAssignment;
import org.apache.kafka.common.message.SyncGroupResponseData;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Errors;

/** The cases of {@link EveryVersionIT} for groups. Each has a group named after its topic. */
final class GroupCalls {
    private static final byte[] METADATA = "metadata".getBytes(UTF_8);
    private static final byte[] ASSIGNMENT = "assignment".getBytes(UTF_8);
    private static final String TYPE = "custom";

    private GroupCalls() {}

    /** Returns the case's group, once its coordinator serves. Kafka needs a while to make its offsets topic. */
    static String group(Call call) throws Exception {
        String group = call.topic().name();
        assertThat(call.server().committed(group)).isEmpty();
        return group;
    }

    static void findCoordinator(Call call) throws Exception {
        String group = Server.IS_KAFKA ? group(call) : call.topic().name();
        boolean batched = call.version() >= 4;
        var request = new FindCoordinatorRequestData();

        var response = call.make(
                batched ? request.setCoordinatorKeys(List.of(group)) : request.setKey(group),
                FindCoordinatorResponseData.class);

        if (batched) {
            var found = only(response.coordinators());
            call.assertSucceeded(found.errorCode(), found.errorMessage());
            assertThat(found.key()).isEqualTo(group);
            assertThat(found.host() + ":" + found.port())
                    .isEqualTo(call.server().address());
        } else {
            assertError(response.errorCode(), Errors.NONE);
            assertThat(response.host() + ":" + response.port())
                    .isEqualTo(call.server().address());
        }
    }

    static void joinGroup(Call call) throws Exception {
        JoinGroupRequestData request = joining(call);
        var response = call.make(request, JoinGroupResponseData.class);
        if (call.version() >= 4) {
            assertError(response.errorCode(), Errors.MEMBER_ID_REQUIRED);
            response = call.make(request.setMemberId(response.memberId()), JoinGroupResponseData.class);
        }

        assertError(response.errorCode(), Errors.NONE);
        assertThat(response.generationId()).isOne();
        assertThat(response.leader()).isEqualTo(response.memberId());
        assertThat(response.protocolName()).isEqualTo("only");
        assertThat(response.protocolType()).isEqualTo(call.since(7, TYPE, null));
        assertThat(only(response.members()).metadata()).isEqualTo(METADATA);
    }

    static void syncGroup(Call call) throws Exception {
        var response = call.make(syncing(call), SyncGroupResponseData.class);

        assertError(response.errorCode(), Errors.NONE);
        assertThat(response.assignment()).isEqualTo(ASSIGNMENT);
        assertThat(response.protocolName()).isEqualTo(call.since(5, "only", null));
    }

    static void heartbeat(Call call) throws Exception {
        var request = new HeartbeatRequestData().setGroupId(call.topic().name()).setMemberId(stableMember(call));

        assertError(
                call.make(request.setGenerationId(1), HeartbeatResponseData.class)
                        .errorCode(),
                Errors.NONE);
        assertError(
                call.make(request.setGenerationId(2), HeartbeatResponseData.class)
                        .errorCode(),
                Errors.ILLEGAL_GENERATION);
    }

    static void leaveGroup(Call call) throws Exception {
        String memberId = stableMember(call);
        var request = new LeaveGroupRequestData().setGroupId(call.topic().name());
        if (call.version() >= 3) {
            request.setMembers(List.of(new LeaveGroupRequestData.MemberIdentity().setMemberId(memberId)));
        } else {
            request.setMemberId(memberId);
        }

        var response = call.make(request, LeaveGroupResponseData.class);

        assertError(response.errorCode(), Errors.NONE);
        assertThat(response.members()).hasSize(call.since(3, 1, 0)).allMatch(left -> left.errorCode() == 0);
        var describe =
                new DescribeGroupsRequestData().setGroups(List.of(call.topic().name()));
        assertThat(only(prepare(call, describe, DescribeGroupsResponseData.class)
                                .groups())
                        .groupState())
                .isEqualTo("Empty");
    }

    static void describeGroups(Call call) throws Exception {
        String memberId = stableMember(call);
        var request =
                new DescribeGroupsRequestData().setGroups(List.of(call.topic().name()));

        var described =
                only(call.make(request, DescribeGroupsResponseData.class).groups());
        var missing = only(call.make(request.setGroups(List.of("missing")), DescribeGroupsResponseData.class)
                .groups());

        call.assertSucceeded(described.errorCode(), described.errorMessage());
        assertThat(List.of(described.groupState(), described.protocolType(), described.protocolData()))
                .containsExactly("Stable", TYPE, "only");
        assertThat(only(described.members()).memberId()).isEqualTo(memberId);
        assertThat(only(described.members()).memberMetadata()).isEqualTo(METADATA);
        assertThat(only(described.members()).memberAssignment()).isEqualTo(ASSIGNMENT);
        assertError(missing.errorCode(), call.since(6, Errors.GROUP_ID_NOT_FOUND, Errors.NONE));
        assertThat(missing.groupState()).isEqualTo("Dead");
    }

    static void listGroups(Call call) throws Exception {
        consumerMember(call);
        var listed = new ListGroupsResponseData.ListedGroup()
                .setGroupId(call.topic().name())
                .setProtocolType("consumer")
                .setGroupState(call.since(4, "Stable", ""))
                .setGroupType(call.since(5, "consumer", ""));

        Server.onceAnswered(() -> assertThat(call.make(new ListGroupsRequestData(), ListGroupsResponseData.class)
                        .groups())
                .contains(listed));
        if (call.version() >= 4) {
            var onlyEmpty = new ListGroupsRequestData().setStatesFilter(List.of("empty"));
            assertThat(call.make(onlyEmpty, ListGroupsResponseData.class).groups())
                    .doesNotContain(listed);
        }
    }

    static void consumerGroupHeartbeat(Call call) throws Exception {
        var request = entering(call).setMemberId(call.since(1, "member", ""));

        var response = call.make(request, ConsumerGroupHeartbeatResponseData.class);

        call.assertSucceeded(response.errorCode(), response.errorMessage());
        assertThat(response.memberId()).isNotEmpty();
        assertThat(response.memberEpoch()).isPositive();
        assertThat(response.heartbeatIntervalMs()).isPositive();
        if (!Server.IS_KAFKA) { // Kafka assigns in the background, and tells the member later.
            assertThat(only(response.assignment().topicPartitions()).topicId())
                    .isEqualTo(call.topic().id());
            assertThat(only(response.assignment().topicPartitions()).partitions())
                    .containsExactly(0, 1, 2);
        }
    }

    static void consumerGroupDescribe(Call call) throws Exception {
        consumerMember(call);
        var request = new ConsumerGroupDescribeRequestData()
                .setGroupIds(List.of(call.topic().name()));

        var described =
                only(call.make(request, ConsumerGroupDescribeResponseData.class).groups());

        call.assertSucceeded(described.errorCode(), described.errorMessage());
        assertThat(List.of(described.groupState(), described.assignorName())).containsExactly("Stable", "uniform");
        var member = only(described.members());
        assertThat(member.memberEpoch()).isEqualTo(described.groupEpoch());
        assertThat(member.memberType()).isEqualTo(call.since(1, (byte) 1, (byte) -1));
        assertThat(only(member.assignment().topicPartitions()).topicName())
                .isEqualTo(call.topic().name());
        assertThat(only(member.targetAssignment().topicPartitions()).partitions())
                .containsExactlyInAnyOrder(0, 1, 2);
    }

    private static JoinGroupRequestData joining(Call call) throws Exception {
        var request = new JoinGroupRequestData()
                .setGroupId(group(call))
                .setSessionTimeoutMs(60_000)
                .setRebalanceTimeoutMs(60_000)
                .setProtocolType(TYPE);
        request.protocols().add(new JoinGroupRequestProtocol().setName("only").setMetadata(METADATA));
        return request;
    }

    private static SyncGroupRequestData syncing(Call call) throws Exception {
        String memberId = call.partition()
                .connection()
                .call(joining(call), 3, JoinGroupResponseData.class)
                .memberId();
        return new SyncGroupRequestData()
                .setGroupId(call.topic().name())
                .setGenerationId(1)
                .setMemberId(memberId)
                .setProtocolType(TYPE)
                .setProtocolName("only")
                .setAssignments(List.of(
                        new SyncGroupRequestAssignment().setMemberId(memberId).setAssignment(ASSIGNMENT)));
    }

    private static String stableMember(Call call) throws Exception {
        SyncGroupRequestData request = syncing(call);
        assertError(prepare(call, request, SyncGroupResponseData.class).errorCode(), Errors.NONE);
        return request.memberId();
    }

    private static ConsumerGroupHeartbeatRequestData entering(Call call) throws Exception {
        return new ConsumerGroupHeartbeatRequestData()
                .setGroupId(group(call))
                .setMemberId("member")
                .setRebalanceTimeoutMs(60_000)
                .setSubscribedTopicNames(List.of(call.topic().name()))
                .setTopicPartitions(List.of());
    }

    private static void consumerMember(Call call) throws Exception {
        ConsumerGroupHeartbeatRequestData request = entering(call);
        Server.onceAnswered(() -> assertThat(prepare(call, request, ConsumerGroupHeartbeatResponseData.class)
                        .assignment()
                        .topicPartitions())
                .isNotEmpty());
    }

    /** A call that is not the one under test, in the newest version. */
    private static <R extends ApiMessage> R prepare(Call call, ApiMessage request, Class<R> responseType)
            throws IOException {
        return call.partition().connection().call(request, responseType);
    }
}
