package io.millrace.broker.api.admin;

import static io.millrace.broker.api.admin.AdminApis.errors;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.broker.cluster.PartitionState;
import io.millrace.broker.cluster.Topic;
import io.millrace.broker.controller.TestControlPlane;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.CreatePartitionsRequest;
import io.millrace.protocol.message.CreatePartitionsRequest.CreatePartitionsAssignment;
import io.millrace.protocol.message.CreatePartitionsRequest.CreatePartitionsTopic;
import io.millrace.protocol.message.CreatePartitionsResponse.CreatePartitionsTopicResult;
import java.util.List;
import org.junit.jupiter.api.Test;

class CreatePartitionsTest {
    private final AdminApis apis = new AdminApis();
    private final TestControlPlane node = apis.node;

    @Test
    void w7GrowsATopicInEveryVersionAndLeavesItsOldPartitionsAlone() {
        PartitionState first = node.create("t", 1).partitions().get(0);

        apis.versionsOf(ApiKey.CREATE_PARTITIONS).forEach(version -> {
            assertThat(apis.call(request(to("t", version + 2)), version).results())
                    .containsExactly(new CreatePartitionsTopicResult().name("t"));
            assertThat(node.view().topic("t").partitions())
                    .hasSize(version + 2)
                    .first()
                    .isSameAs(first);
        });
    }

    @Test
    void followsAManualAssignment() {
        node.create("t", 1);
        node.addNode(2);

        assertThat(errorsOf(to("t", 2).assignments(List.of(on(2))))).containsExactly(ErrorCode.NONE);
        assertThat(node.view().topic("t").partitions())
                .extracting(PartitionState::leader)
                .containsExactly(1, 2);
    }

    @Test
    void aRefusedOrMerelyValidatedRequestChangesNothing() {
        Topic before = node.create("t", 2);
        node.addNode(2);

        assertThat(errorsOf(to("none", 3))).containsExactly(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION);
        assertThat(errorsOf(to("t", 2))).containsExactly(ErrorCode.INVALID_PARTITIONS);
        assertThat(errorsOf(to("t", Integer.MIN_VALUE))).containsExactly(ErrorCode.INVALID_PARTITIONS);
        assertThat(errorsOf(to("t", TestControlPlane.MAX_PARTITIONS + 1))).containsExactly(ErrorCode.POLICY_VIOLATION);
        assertThat(errorsOf(to("t", 3), to("t", 4))).containsOnly(ErrorCode.INVALID_REQUEST);
        assertThat(errorsOf(to("t", 4).assignments(List.of(on(1)))))
                .containsExactly(ErrorCode.INVALID_REPLICA_ASSIGNMENT);
        assertThat(errorsOf(to("t", 3).assignments(List.of(on(1, 2)))))
                .containsExactly(ErrorCode.INVALID_REPLICA_ASSIGNMENT);
        assertThat(apis.call(request(to("t", TestControlPlane.MAX_PARTITIONS)).validateOnly(true))
                        .results()
                        .get(0)
                        .errorCode())
                .isZero();
        node.fillDisk();
        assertThat(errorsOf(to("t", 3))).containsExactly(ErrorCode.KAFKA_STORAGE_ERROR);

        assertThat(node.view().topic("t")).isSameAs(before);
    }

    private List<ErrorCode> errorsOf(CreatePartitionsTopic... topics) {
        return errors(apis.call(request(topics)).results(), CreatePartitionsTopicResult::errorCode);
    }

    private static CreatePartitionsRequest request(CreatePartitionsTopic... topics) {
        return new CreatePartitionsRequest().topics(List.of(topics));
    }

    private static CreatePartitionsTopic to(String name, int count) {
        return new CreatePartitionsTopic().name(name).count(count).assignments(null);
    }

    private static CreatePartitionsAssignment on(Integer... nodeIds) {
        return new CreatePartitionsAssignment().brokerIds(List.of(nodeIds));
    }
}
