package io.millrace.acceptance.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.millrace.acceptance.support.Batches;
import io.millrace.acceptance.support.Connection;
import io.millrace.acceptance.support.MillraceOnly;
import io.millrace.acceptance.support.Server;
import java.io.IOException;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.message.ApiVersionsResponseData.ApiVersion;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.record.internal.CompressionType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Makes a real, checked call in every version of every API that the broker advertises. */
class EveryVersionIT extends WireFixture {
    private static final Map<ApiKeys, Case> CASES = Map.ofEntries(
            Map.entry(ApiKeys.API_VERSIONS, ClusterCalls::apiVersions),
            Map.entry(ApiKeys.METADATA, ClusterCalls::metadata),
            Map.entry(ApiKeys.DESCRIBE_CLUSTER, ClusterCalls::describeCluster),
            Map.entry(ApiKeys.DESCRIBE_LOG_DIRS, ClusterCalls::describeLogDirs),
            Map.entry(ApiKeys.FIND_COORDINATOR, GroupCalls::findCoordinator),
            Map.entry(ApiKeys.JOIN_GROUP, GroupCalls::joinGroup),
            Map.entry(ApiKeys.SYNC_GROUP, GroupCalls::syncGroup),
            Map.entry(ApiKeys.HEARTBEAT, GroupCalls::heartbeat),
            Map.entry(ApiKeys.LEAVE_GROUP, GroupCalls::leaveGroup),
            Map.entry(ApiKeys.DESCRIBE_GROUPS, GroupCalls::describeGroups),
            Map.entry(ApiKeys.LIST_GROUPS, GroupCalls::listGroups),
            Map.entry(ApiKeys.CONSUMER_GROUP_HEARTBEAT, GroupCalls::consumerGroupHeartbeat),
            Map.entry(ApiKeys.CONSUMER_GROUP_DESCRIBE, GroupCalls::consumerGroupDescribe),
            Map.entry(ApiKeys.OFFSET_COMMIT, CommitCalls::offsetCommit),
            Map.entry(ApiKeys.OFFSET_FETCH, CommitCalls::offsetFetch),
            Map.entry(ApiKeys.OFFSET_DELETE, CommitCalls::offsetDelete),
            Map.entry(ApiKeys.DELETE_GROUPS, CommitCalls::deleteGroups),
            Map.entry(ApiKeys.PRODUCE, RecordCalls::produce),
            Map.entry(ApiKeys.INIT_PRODUCER_ID, RecordCalls::initProducerId),
            Map.entry(ApiKeys.FETCH, RecordCalls::fetch),
            Map.entry(ApiKeys.LIST_OFFSETS, RecordCalls::listOffsets),
            Map.entry(ApiKeys.OFFSET_FOR_LEADER_EPOCH, RecordCalls::offsetForLeaderEpoch),
            Map.entry(ApiKeys.DELETE_RECORDS, RecordCalls::deleteRecords),
            Map.entry(ApiKeys.CREATE_TOPICS, TopicCalls::createTopics),
            Map.entry(ApiKeys.DELETE_TOPICS, TopicCalls::deleteTopics),
            Map.entry(ApiKeys.CREATE_PARTITIONS, TopicCalls::createPartitions),
            Map.entry(ApiKeys.DESCRIBE_TOPIC_PARTITIONS, TopicCalls::describeTopicPartitions),
            Map.entry(ApiKeys.DESCRIBE_CONFIGS, TopicCalls::describeConfigs),
            Map.entry(ApiKeys.LIST_CONFIG_RESOURCES, TopicCalls::listConfigResources),
            Map.entry(ApiKeys.ALTER_CONFIGS, TopicCalls::alterConfigs),
            Map.entry(ApiKeys.INCREMENTAL_ALTER_CONFIGS, TopicCalls::incrementalAlterConfigs));

    private interface Case {
        void check(Call call) throws Exception;
    }

    @Test
    @MillraceOnly("Kafka serves many more APIs")
    void everyAdvertisedApiHasACase() throws Exception {
        assertThat(connection.advertised())
                .extracting(range -> ApiKeys.forId(range.apiKey()))
                .containsExactlyInAnyOrderElementsOf(CASES.keySet());
    }

    @Test
    void servesEveryVersionThatKafkaStillHas() throws Exception {
        assertThat(connection.advertised())
                .filteredOn(EveryVersionIT::hasCase)
                .hasSize(CASES.size())
                .allSatisfy(range -> {
                    ApiKeys api = ApiKeys.forId(range.apiKey());
                    assertThat(range.minVersion()).as("oldest %s", api).isLessThanOrEqualTo(api.oldestVersion());
                    assertThat(range.maxVersion())
                            .as("newest %s", api)
                            .isGreaterThanOrEqualTo(api.latestVersion(false));
                });
    }

    static Stream<Arguments> advertisedVersions(Server shared) throws IOException {
        try (Connection asking = shared.connect()) {
            return asking.advertised().stream()
                    .filter(EveryVersionIT::hasCase)
                    .flatMap(range -> IntStream.rangeClosed(range.minVersion(), range.maxVersion())
                            .mapToObj(version -> arguments(ApiKeys.forId(range.apiKey()), version)));
        }
    }

    @ParameterizedTest(name = "{0} v{1}")
    @MethodSource("advertisedVersions")
    void w7ServesARealCallWithNoErrorMessage(ApiKeys api, int version) throws Exception {
        partition.append(Batches.timed(CompressionType.NONE, 10, 20));

        assertAll(api + " v" + version, () -> CASES.get(api).check(new Call(server, partition, version)));
    }

    private static boolean hasCase(ApiVersion range) {
        return ApiKeys.hasId(range.apiKey()) && CASES.containsKey(ApiKeys.forId(range.apiKey()));
    }
}
