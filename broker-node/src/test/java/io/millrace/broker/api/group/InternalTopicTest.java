package io.millrace.broker.api.group;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.broker.SimulatedNode;
import io.millrace.broker.cluster.InternalTopics;
import io.millrace.broker.cluster.ResourceTypes;
import io.millrace.protocol.BufferRecords;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.AlterConfigsRequest;
import io.millrace.protocol.message.CreatePartitionsRequest;
import io.millrace.protocol.message.DeleteRecordsRequest;
import io.millrace.protocol.message.DeleteTopicsRequest;
import io.millrace.protocol.message.FindCoordinatorRequest;
import io.millrace.protocol.message.MetadataRequest;
import io.millrace.protocol.message.ProduceRequest;
import io.millrace.protocol.record.BatchBuilder;
import io.netty.buffer.Unpooled;
import java.util.List;
import org.junit.jupiter.api.Test;

class InternalTopicTest {
    private static final String NAME = InternalTopics.GROUPS;

    @Test
    void isMadeOnFirstUseEvenAtThePartitionLimitAndServesAtOnce() {
        var apis = new GroupApis(1, "limits.partitions=2");

        assertThat(apis.commit("group", 7)).isEqualTo(ErrorCode.NONE);
        var metadata = apis.node.call(
                new MetadataRequest().topics(List.of(new MetadataRequest.MetadataRequestTopic().name(NAME))), 9);
        assertThat(metadata.topics().get(0).isInternal()).isTrue();
    }

    @Test
    void clientsCannotChangeIt() {
        SimulatedNode node = new GroupApis(1).node;
        var batch = new BufferRecords(Unpooled.wrappedBuffer(
                new BatchBuilder().add(0, new byte[1], null).build()));
        var produce = new ProduceRequest()
                .acks((short) 1)
                .topicData(List.of(new ProduceRequest.TopicProduceData()
                        .name(NAME)
                        .partitionData(List.of(new ProduceRequest.PartitionProduceData().records(batch)))));
        var trim = new DeleteRecordsRequest()
                .topics(List.of(new DeleteRecordsRequest.DeleteRecordsTopic()
                        .name(NAME)
                        .partitions(List.of(new DeleteRecordsRequest.DeleteRecordsPartition()))));
        var grow = new CreatePartitionsRequest()
                .topics(List.of(new CreatePartitionsRequest.CreatePartitionsTopic()
                        .name(NAME)
                        .count(99)));
        var reset = new AlterConfigsRequest()
                .resources(List.of(new AlterConfigsRequest.AlterConfigsResource()
                        .resourceType(ResourceTypes.TOPIC)
                        .resourceName(NAME)));

        assertThat(List.of(
                        node.call(produce, 9)
                                .responses()
                                .get(0)
                                .partitionResponses()
                                .get(0)
                                .errorCode(),
                        node.call(trim, 2).topics().get(0).partitions().get(0).errorCode(),
                        node.call(grow, 3).results().get(0).errorCode(),
                        node.call(reset, 2).responses().get(0).errorCode(),
                        node.call(new DeleteTopicsRequest().topicNames(List.of(NAME)), 5)
                                .responses()
                                .get(0)
                                .errorCode()))
                .containsOnly(ErrorCode.INVALID_TOPIC_EXCEPTION.code());
    }

    @Test
    void w2ThereIsNoCoordinatorForOtherKindsOfKey() {
        var response = new SimulatedNode(1)
                .call(new FindCoordinatorRequest().keyType((byte) 1).coordinatorKeys(List.of("a")), 4);

        assertThat(response.coordinators().get(0).errorCode()).isEqualTo(ErrorCode.COORDINATOR_NOT_AVAILABLE.code());
    }

    @Test
    void aSessionTimeoutThatOneLostHeartbeatWouldEndIsRefusedAtStart() {
        assertThatThrownBy(() -> new SimulatedNode(1, "group.consumer.session-timeout=900 ms"))
                .hasMessageContaining("group.consumer.session-timeout")
                .hasMessageContaining("from 1000 ms");
    }
}
