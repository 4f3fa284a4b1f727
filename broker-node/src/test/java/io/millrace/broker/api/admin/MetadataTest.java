package io.millrace.broker.api.admin;

import static io.millrace.broker.api.admin.AdminApis.errors;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.broker.controller.TestControlPlane;
import io.millrace.protocol.Defaults;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.WireReader;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.DescribeClusterRequest;
import io.millrace.protocol.message.DescribeClusterResponse;
import io.millrace.protocol.message.MetadataRequest;
import io.millrace.protocol.message.MetadataRequest.MetadataRequestTopic;
import io.millrace.protocol.message.MetadataResponse;
import io.millrace.protocol.message.MetadataResponse.MetadataResponsePartition;
import io.millrace.protocol.message.MetadataResponse.MetadataResponseTopic;
import io.netty.buffer.Unpooled;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class MetadataTest {
    private final AdminApis apis = new AdminApis();
    private final TestControlPlane node = apis.node;

    @Test
    void w3AnEmptyListMeansAllTopicsOnlyInVersionZeroAndNullDoesAfterThat() {
        node.create("t", 1);

        apis.versionsOf(ApiKey.METADATA).forEach(version -> {
            assertThat(apis.call(request(), version).topics()).hasSize(version == 0 ? 1 : 0);
            assertThat(apis.call(request().topics(null), version).topics()).hasSize(1);
        });
        assertThat(apis.versionsOf(ApiKey.METADATA)).contains(0, 1);
    }

    @Test
    void w4ANullListPaddedToFourBytesStillMeansAllTopics() {
        node.create("t", 1);
        byte[] fromLibrdkafka = {0, 0, 0, 0, 1, 0, 0};

        MetadataRequest request =
                MetadataRequest.read(new WireReader(Unpooled.wrappedBuffer(fromLibrdkafka)), (short) 12);

        assertThat(apis.call(request, 12).topics())
                .extracting(MetadataResponseTopic::name)
                .containsExactly("t");
    }

    @Test
    void w5DescribesATopicWithItsIdAndCurrentLeaderEpoch() {
        UUID id = node.create("t", 2).id();

        MetadataResponseTopic described = new AdminApis(node.afterPowerCut(), true)
                .call(request("t"))
                .topics()
                .get(0);

        assertThat(described.topicId()).isEqualTo(id).isNotEqualTo(Defaults.ZERO_UUID);
        assertThat(described.partitions())
                .hasSize(2)
                .last()
                .isEqualTo(new MetadataResponsePartition()
                        .partitionIndex(1)
                        .leaderId(1)
                        .leaderEpoch(1)
                        .replicaNodes(List.of(1))
                        .isrNodes(List.of(1)));
    }

    @Test
    void looksTopicsUpByIdWithoutCreatingAny() {
        var unknown = new UUID(1, 2);
        var request = request()
                .topics(List.of(
                        new MetadataRequestTopic().topicId(node.create("t", 1).id()),
                        new MetadataRequestTopic().topicId(unknown).name("other")));

        List<MetadataResponseTopic> topics = apis.call(request).topics();

        assertThat(topics.get(0).name()).isEqualTo("t");
        assertThat(topics.get(1))
                .isEqualTo(new MetadataResponseTopic().topicId(unknown).errorCode(ErrorCode.UNKNOWN_TOPIC_ID.code()));
        assertThat(node.view().topics()).hasSize(1);
    }

    @Test
    void theAnswerThatCreatesATopicDescribesItInEveryVersion() {
        apis.versionsOf(ApiKey.METADATA)
                .forEach(version -> assertThat(apis.call(request("v" + version, "v" + version), version)
                                .topics())
                        .singleElement()
                        .extracting(found -> found.partitions().size())
                        .isEqualTo(TestControlPlane.DEFAULT_PARTITIONS));
    }

    @Test
    void clientsThatRaceToCreateATopicAllGetIt() {
        CompletableFuture<MetadataResponse> first = apis.begin(request("t"), (short) 12);
        CompletableFuture<MetadataResponse> second = apis.begin(request("t"), (short) 12);

        assertThat(node.await(first)).isEqualTo(node.await(second));
        assertThat(second.join().topics().get(0).partitions()).isNotEmpty();
    }

    @Test
    void createsNothingUnlessBothTheClientAndTheNodeAllowIt() {
        assertThat(errorsOf(apis.call(request("t").allowAutoTopicCreation(false))))
                .containsExactly(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION);
        assertThat(errorsOf(new AdminApis(node, false).call(request("t"))))
                .containsExactly(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION);
        assertThat(node.view().topics()).isEmpty();
    }

    @Test
    void saysWhyATopicCannotBeCreated() {
        node.create("a.b", TestControlPlane.MAX_PARTITIONS);

        assertThat(errorsOf(apis.call(request("a b", null, "a_b", "__consumer_offsets", "one-too-many"))))
                .containsExactly(
                        ErrorCode.INVALID_TOPIC_EXCEPTION,
                        ErrorCode.INVALID_TOPIC_EXCEPTION,
                        ErrorCode.INVALID_TOPIC_EXCEPTION,
                        ErrorCode.UNKNOWN_TOPIC_OR_PARTITION,
                        ErrorCode.POLICY_VIOLATION);
    }

    @Test
    void s5OnAFullDiskExistingTopicsAreDescribedAndNewOnesAskedForAgain() {
        node.create("old", 1);
        node.fillDisk();

        assertThat(errorsOf(apis.call(request("old", "new"))))
                .containsExactly(ErrorCode.NONE, ErrorCode.LEADER_NOT_AVAILABLE);
    }

    @Test
    void bothApisNameThisNodeAsTheClientReachedItAndOthersAsTheyRegistered() {
        node.addNode(2);
        List<String> expected = List.of("1@" + AdminApis.HOST_SEEN_BY_CLIENT + ":9092", "2@host-2:9002");

        MetadataResponse metadata = apis.call(request());
        DescribeClusterResponse cluster = apis.call(new DescribeClusterRequest());

        assertThat(metadata.brokers())
                .extracting(broker -> broker.nodeId() + "@" + broker.host() + ":" + broker.port())
                .isEqualTo(expected);
        assertThat(cluster.brokers())
                .extracting(broker -> broker.brokerId() + "@" + broker.host() + ":" + broker.port())
                .isEqualTo(expected);
        assertThat(metadata.clusterId())
                .isEqualTo(cluster.clusterId())
                .isEqualTo(node.view().clusterId());
        assertThat(metadata.controllerId()).isEqualTo(cluster.controllerId()).isOne();
        assertThat(cluster.errorMessage()).isNull();
    }

    @Test
    void listsAuthorizedOperationsOnlyWhenAsked() {
        MetadataResponse asked = apis.call(
                request("t").includeTopicAuthorizedOperations(true).includeClusterAuthorizedOperations(true), 10);

        assertThat(asked.topics().get(0).topicAuthorizedOperations()).isEqualTo(0b1101_1111_1000);
        assertThat(asked.clusterAuthorizedOperations()).isEqualTo(0b1_1111_1010_0000);
        assertThat(apis.call(request("t")).topics().get(0).topicAuthorizedOperations())
                .isEqualTo(Integer.MIN_VALUE);
        assertThat(apis.call(new DescribeClusterRequest().includeClusterAuthorizedOperations(true))
                        .clusterAuthorizedOperations())
                .isEqualTo(asked.clusterAuthorizedOperations());
    }

    @Test
    void describeClusterServesOnlyBrokerEndpoints() {
        assertThat(apis.call(new DescribeClusterRequest().endpointType((byte) 2))
                        .errorCode())
                .isEqualTo(ErrorCode.MISMATCHED_ENDPOINT_TYPE.code());
        assertThat(apis.call(new DescribeClusterRequest().endpointType((byte) 3))
                        .errorCode())
                .isEqualTo(ErrorCode.UNSUPPORTED_ENDPOINT_TYPE.code());
    }

    private static List<ErrorCode> errorsOf(MetadataResponse response) {
        return errors(response.topics(), MetadataResponseTopic::errorCode);
    }

    private static MetadataRequest request(String... names) {
        return new MetadataRequest()
                .topics(Arrays.stream(names)
                        .map(name -> new MetadataRequestTopic().name(name))
                        .toList());
    }
}
