package io.millrace.acceptance.wire;

import static io.millrace.acceptance.support.Responses.assertError;
import static io.millrace.acceptance.support.Responses.only;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.Requests;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.ApiVersionsRequestData;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.message.DescribeClusterRequestData;
import org.apache.kafka.common.message.DescribeClusterResponseData;
import org.apache.kafka.common.message.DescribeClusterResponseData.DescribeClusterBroker;
import org.apache.kafka.common.message.DescribeLogDirsRequestData;
import org.apache.kafka.common.message.DescribeLogDirsRequestData.DescribableLogDirTopic;
import org.apache.kafka.common.message.DescribeLogDirsResponseData;
import org.apache.kafka.common.message.DescribeLogDirsResponseData.DescribeLogDirsResult;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponseBroker;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponsePartition;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponseTopic;
import org.apache.kafka.common.protocol.Errors;

/** The cases of {@link EveryVersionIT} that describe the cluster. */
final class ClusterCalls {
    private ClusterCalls() {}

    static void apiVersions(Call call) throws Exception {
        var request =
                new ApiVersionsRequestData().setClientSoftwareName("acceptance").setClientSoftwareVersion("1");

        var response = call.make(request, ApiVersionsResponseData.class);

        assertError(response.errorCode(), Errors.NONE);
        assertThat(response.apiKeys())
                .containsExactlyElementsOf(call.partition().connection().advertised());
    }

    static void metadata(Call call) throws Exception {
        var response = call.make(Requests.metadata(call.topic().name()), MetadataResponseData.class);

        MetadataResponseBroker broker = only(response.brokers());
        MetadataResponseTopic topic = only(response.topics());
        assertError(response.errorCode(), Errors.NONE);
        assertError(topic.errorCode(), Errors.NONE);
        assertThat(broker.host() + ":" + broker.port()).isEqualTo(call.server().address());
        assertThat(response.controllerId()).isEqualTo(call.since(1, broker.nodeId(), -1));
        assertThat(response.clusterId()).isEqualTo(call.since(2, clusterId(call), null));
        assertThat(topic.topicId()).isEqualTo(call.since(10, call.topic().id(), Uuid.ZERO_UUID));
        assertThat(topic.partitions())
                .containsExactlyInAnyOrderElementsOf(Stream.of(0, 1, 2)
                        .map(index -> new MetadataResponsePartition()
                                .setPartitionIndex(index)
                                .setLeaderId(broker.nodeId())
                                .setLeaderEpoch(call.since(7, 0, -1))
                                .setReplicaNodes(List.of(broker.nodeId()))
                                .setIsrNodes(List.of(broker.nodeId())))
                        .toList());
    }

    static void describeCluster(Call call) throws Exception {
        var response = call.make(new DescribeClusterRequestData(), DescribeClusterResponseData.class);

        DescribeClusterBroker broker = only(response.brokers());
        call.assertSucceeded(response.errorCode(), response.errorMessage());
        assertThat(response.clusterId()).isEqualTo(clusterId(call));
        assertThat(response.controllerId()).isEqualTo(broker.brokerId());
        assertThat(broker.host() + ":" + broker.port()).isEqualTo(call.server().address());
    }

    static void describeLogDirs(Call call) throws Exception {
        var request = new DescribeLogDirsRequestData();
        request.topics()
                .add(new DescribableLogDirTopic().setTopic(call.topic().name()).setPartitions(List.of(0)));

        DescribeLogDirsResult dir =
                only(call.make(request, DescribeLogDirsResponseData.class).results());

        assertError(dir.errorCode(), Errors.NONE);
        assertThat(only(only(dir.topics()).partitions()).partitionSize())
                .isEqualTo(only(call.partition().batches()).sizeInBytes());
        assertThat(dir.totalBytes() > 0).as("reports the size of the disk").isEqualTo(call.version() >= 4);
    }

    private static String clusterId(Call call) throws Exception {
        return call.server().admin().describeCluster().clusterId().get();
    }
}
