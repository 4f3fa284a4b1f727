package io.millrace.broker.api.admin;

import static io.millrace.broker.api.admin.AdminApis.errors;
import static io.millrace.broker.controller.TestControlPlane.topic;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.broker.cluster.PartitionState;
import io.millrace.broker.cluster.Topic;
import io.millrace.broker.controller.TestControlPlane;
import io.millrace.protocol.Defaults;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.CreateTopicsRequest;
import io.millrace.protocol.message.CreateTopicsRequest.CreatableReplicaAssignment;
import io.millrace.protocol.message.CreateTopicsRequest.CreatableTopic;
import io.millrace.protocol.message.CreateTopicsRequest.CreatableTopicConfig;
import io.millrace.protocol.message.CreateTopicsResponse.CreatableTopicResult;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CreateTopicsTest {
    private final AdminApis apis = new AdminApis();
    private final TestControlPlane node = apis.node;

    @Test
    void w7CreatesATopicInEveryVersionWithNoErrorMessage() {
        apis.versionsOf(ApiKey.CREATE_TOPICS).forEach(version -> {
            CreatableTopicResult result = apis.call(request(topic("v" + version, 3, 1)), version)
                    .topics()
                    .get(0);

            assertThat(result.errorCode()).isZero();
            assertThat(result.errorMessage()).isNull();
            assertThat(node.view().topic("v" + version).partitions()).hasSize(3);
        });
    }

    @Test
    void answersWithTheIdTheDefaultCountsAndTheSourceOfEachSetting() {
        CreatableTopicResult result = create(topic("t", -1, -1).configs(List.of(setting("retention.ms", "5"))));

        assertThat(result.topicId()).isEqualTo(node.view().topic("t").id());
        assertThat(result.numPartitions()).isEqualTo(TestControlPlane.DEFAULT_PARTITIONS);
        assertThat(result.replicationFactor()).isOne();
        assertThat(result.configs())
                .extracting(config -> config.name() + "=" + config.value() + " " + config.configSource())
                .contains("retention.ms=5 1", "segment.ms=1000 4", "cleanup.policy=delete 5");
    }

    @Test
    void validatingChangesNothing() {
        List<CreatableTopicResult> results = apis.call(
                        request(topic("t", 3, 1), topic("u", 0, 1)).validateOnly(true))
                .topics();

        assertThat(errors(results, CreatableTopicResult::errorCode))
                .containsExactly(ErrorCode.NONE, ErrorCode.INVALID_PARTITIONS);
        assertThat(results.get(0).topicId()).isEqualTo(Defaults.ZERO_UUID);
        assertThat(node.view().topics()).isEmpty();
    }

    @Test
    void refusesInvalidAndReservedNames() {
        for (String name :
                List.of("", ".", "..", "a b", "a/b", "é", "forged\nline", "x".repeat(250), "x".repeat(32_000))) {
            assertRefused(topic(name, 1, 1), ErrorCode.INVALID_TOPIC_EXCEPTION);
        }
        assertRefused(topic("__consumer_offsets", 1, 1), ErrorCode.INVALID_REQUEST);
        assertRefused(topic("__transaction.state", 1, 1), ErrorCode.INVALID_REQUEST);

        for (String name : List.of("...", "__mine", "A-z_0.9", "x".repeat(249))) {
            assertThat(create(topic(name, 1, 1)).errorCode()).isZero();
        }
    }

    @Test
    void aRefusedTopicSparesTheOthersInItsRequest() {
        node.create("a.b", 1);

        assertThat(errorsOf(
                        topic("a.b", 1, 1),
                        topic("a_b", 1, 1),
                        topic("twice", 1, 1),
                        topic("twice", 2, 1),
                        topic("c.d", 1, 1),
                        topic("c_d", 1, 1)))
                .containsExactly(
                        ErrorCode.TOPIC_ALREADY_EXISTS,
                        ErrorCode.INVALID_TOPIC_EXCEPTION,
                        ErrorCode.INVALID_REQUEST,
                        ErrorCode.INVALID_REQUEST,
                        ErrorCode.NONE,
                        ErrorCode.INVALID_TOPIC_EXCEPTION);
        assertThat(node.view().topics()).extracting(Topic::name).containsExactly("a.b", "c.d");
    }

    @Test
    void refusesImpossibleCounts() {
        assertRefused(topic("t", 0, 1), ErrorCode.INVALID_PARTITIONS);
        assertRefused(topic("t", -2, 1), ErrorCode.INVALID_PARTITIONS);
        assertRefused(topic("t", 1, 0), ErrorCode.INVALID_REPLICATION_FACTOR);
        assertRefused(topic("t", 1, -2), ErrorCode.INVALID_REPLICATION_FACTOR);
        assertRefused(topic("t", 1, 2), ErrorCode.INVALID_REPLICATION_FACTOR);
    }

    @Test
    void thePartitionLimitCountsExistingTopicsAndThoseEarlierInTheRequest() {
        assertRefused(topic("huge", Integer.MAX_VALUE, 1), ErrorCode.POLICY_VIOLATION);
        node.create("first", TestControlPlane.MAX_PARTITIONS - 3);

        assertThat(errorsOf(topic("a", 2, 1), topic("b", 2, 1), topic("c", 1, 1), assigned(on(0, 1))))
                .containsExactly(
                        ErrorCode.NONE, ErrorCode.POLICY_VIOLATION, ErrorCode.NONE, ErrorCode.POLICY_VIOLATION);
    }

    @Test
    void refusesBadSettings() {
        List<List<CreatableTopicConfig>> bad = List.of(
                List.of(setting("flush.ms", "1")),
                List.of(setting("retention.ms", "soon")),
                List.of(setting("retention.ms", null)),
                List.of(setting("min.compaction.lag.ms", "2"), setting("max.compaction.lag.ms", "1")));

        bad.forEach(settings -> assertRefused(topic("t", 1, 1).configs(settings), ErrorCode.INVALID_CONFIG));
    }

    @Test
    void spreadsLeadersEvenlyAndNeverPutsTwoReplicasOnOneNode() {
        node.addNode(2);
        node.addNode(7);
        create(topic("t", 6, 3));

        List<PartitionState> partitions = node.view().topic("t").partitions();
        assertThat(partitions).extracting(PartitionState::leader).containsExactlyInAnyOrder(1, 1, 2, 2, 7, 7);
        assertThat(partitions).allSatisfy(state -> assertThat(state.isr()).containsExactlyInAnyOrder(1, 2, 7));
    }

    @Test
    void followsAManualAssignmentGivenInAnyOrder() {
        node.addNode(2);
        create(assigned(on(1, 1, 2), on(0, 2, 1)));

        assertThat(node.view().topic("t").partitions())
                .containsExactly(PartitionState.initial(List.of(2, 1)), PartitionState.initial(List.of(1, 2)));
    }

    @Test
    void refusesFaultyManualAssignments() {
        node.addNode(2);

        Stream.of(
                        assigned(on(1, 1)),
                        assigned(on(0, 1), on(0, 1)),
                        assigned(on(0)),
                        assigned(on(0, 9)),
                        assigned(on(0, 1, 1)),
                        assigned(on(0, 1), on(1, 1, 2)))
                .forEach(faulty -> assertRefused(faulty, ErrorCode.INVALID_REPLICA_ASSIGNMENT));
        assertRefused(assigned(on(0, 1)).numPartitions(1), ErrorCode.INVALID_REQUEST);
        assertRefused(assigned(on(0, 1)).replicationFactor((short) 1), ErrorCode.INVALID_REQUEST);
    }

    @Test
    void s5AFullDiskIsReportedForEachTopic() {
        node.fillDisk();

        assertThat(errorsOf(topic("a", 1, 1), topic("b", 1, 1)))
                .containsExactly(ErrorCode.KAFKA_STORAGE_ERROR, ErrorCode.KAFKA_STORAGE_ERROR);
    }

    private void assertRefused(CreatableTopic wanted, ErrorCode error) {
        CreatableTopicResult result = apis.call(request(wanted), 2).topics().get(0);

        assertThat(ErrorCode.byCode(result.errorCode()))
                .as(result.errorMessage())
                .isEqualTo(error);
        assertThat(result.errorMessage()).isNotBlank().doesNotContain("\n");
        assertThat(node.view().topic(wanted.name())).isNull();
    }

    private CreatableTopicResult create(CreatableTopic wanted) {
        return apis.call(request(wanted)).topics().get(0);
    }

    private List<ErrorCode> errorsOf(CreatableTopic... topics) {
        return errors(apis.call(request(topics)).topics(), CreatableTopicResult::errorCode);
    }

    private static CreateTopicsRequest request(CreatableTopic... topics) {
        return new CreateTopicsRequest().topics(List.of(topics));
    }

    private static CreatableTopic assigned(CreatableReplicaAssignment... assignments) {
        return topic("t", -1, -1).assignments(List.of(assignments));
    }

    private static CreatableReplicaAssignment on(int partition, Integer... nodeIds) {
        return new CreatableReplicaAssignment().partitionIndex(partition).brokerIds(List.of(nodeIds));
    }

    private static CreatableTopicConfig setting(String name, String value) {
        return new CreatableTopicConfig().name(name).value(value);
    }
}
