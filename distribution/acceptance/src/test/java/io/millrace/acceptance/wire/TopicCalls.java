package io.millrace.acceptance.wire;

import static io.millrace.acceptance.support.Responses.assertError;
import static io.millrace.acceptance.support.Responses.only;
import static io.millrace.acceptance.support.Server.onceAnswered;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.Requests;
import io.millrace.acceptance.support.Topic;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.message.AlterConfigsRequestData;
import org.apache.kafka.common.message.AlterConfigsResponseData;
import org.apache.kafka.common.message.CreatePartitionsRequestData;
import org.apache.kafka.common.message.CreatePartitionsRequestData.CreatePartitionsTopic;
import org.apache.kafka.common.message.CreatePartitionsResponseData;
import org.apache.kafka.common.message.CreateTopicsRequestData;
import org.apache.kafka.common.message.CreateTopicsRequestData.CreatableTopicConfig;
import org.apache.kafka.common.message.CreateTopicsResponseData;
import org.apache.kafka.common.message.CreateTopicsResponseData.CreatableTopicResult;
import org.apache.kafka.common.message.DeleteTopicsRequestData;
import org.apache.kafka.common.message.DeleteTopicsRequestData.DeleteTopicState;
import org.apache.kafka.common.message.DeleteTopicsResponseData;
import org.apache.kafka.common.message.DeleteTopicsResponseData.DeletableTopicResult;
import org.apache.kafka.common.message.DescribeConfigsRequestData;
import org.apache.kafka.common.message.DescribeConfigsRequestData.DescribeConfigsResource;
import org.apache.kafka.common.message.DescribeConfigsResponseData;
import org.apache.kafka.common.message.DescribeConfigsResponseData.DescribeConfigsResourceResult;
import org.apache.kafka.common.message.DescribeConfigsResponseData.DescribeConfigsSynonym;
import org.apache.kafka.common.message.DescribeTopicPartitionsRequestData;
import org.apache.kafka.common.message.DescribeTopicPartitionsRequestData.TopicRequest;
import org.apache.kafka.common.message.DescribeTopicPartitionsResponseData;
import org.apache.kafka.common.message.DescribeTopicPartitionsResponseData.DescribeTopicPartitionsResponsePartition;
import org.apache.kafka.common.message.IncrementalAlterConfigsRequestData;
import org.apache.kafka.common.message.IncrementalAlterConfigsResponseData;
import org.apache.kafka.common.message.ListConfigResourcesRequestData;
import org.apache.kafka.common.message.ListConfigResourcesResponseData;
import org.apache.kafka.common.protocol.Errors;

/** The cases of {@link EveryVersionIT} that describe and change topics. */
final class TopicCalls {
    private static final byte TOPIC = ConfigResource.Type.TOPIC.id();
    private static final byte SET_ON_TOPIC = 1;
    private static final String RETENTION = "retention.ms";
    private static final String TWO_DAYS = "172800000";

    private TopicCalls() {}

    static void createTopics(Call call) throws Exception {
        String name = Topic.uniqueName();
        CreateTopicsRequestData request = Requests.createTopic(name, 2);
        only(request.topics())
                .configs()
                .add(new CreatableTopicConfig().setName(RETENTION).setValue(TWO_DAYS));

        CreatableTopicResult result =
                only(call.make(request, CreateTopicsResponseData.class).topics());

        call.assertSucceeded(result.errorCode(), result.errorMessage());
        assertThat(result.numPartitions()).isEqualTo(call.since(5, 2, -1));
        assertThat(result.configs().stream().filter(setting -> setting.configSource() == SET_ON_TOPIC))
                .extracting(setting -> setting.name() + "=" + setting.value())
                .isEqualTo(call.since(5, List.of(RETENTION + "=" + TWO_DAYS), List.of()));
        onceAnswered(() -> {
            TopicDescription created = call.server().describe(name);
            assertThat(created.partitions()).hasSize(2);
            assertThat(result.topicId()).isEqualTo(call.since(7, created.topicId(), Uuid.ZERO_UUID));
        });
    }

    static void deleteTopics(Call call) throws Exception {
        var request = new DeleteTopicsRequestData().setTimeoutMs(Requests.TIMEOUT_MS);
        if (call.version() >= 6) {
            request.topics().add(new DeleteTopicState().setTopicId(call.topic().id()));
        } else {
            request.topicNames().add(call.topic().name());
        }

        DeletableTopicResult result =
                only(call.make(request, DeleteTopicsResponseData.class).responses());

        call.assertSucceeded(result.errorCode(), result.errorMessage());
        assertThat(result.name()).isEqualTo(call.topic().name());
        onceAnswered(() -> assertThat(call.server().topicNames())
                .doesNotContain(call.topic().name()));
    }

    static void createPartitions(Call call) throws Exception {
        var request = new CreatePartitionsRequestData().setTimeoutMs(Requests.TIMEOUT_MS);
        request.topics()
                .add(new CreatePartitionsTopic()
                        .setName(call.topic().name())
                        .setCount(5)
                        .setAssignments(null));

        var result = only(call.make(request, CreatePartitionsResponseData.class).results());

        call.assertSucceeded(result.errorCode(), result.errorMessage());
        onceAnswered(
                () -> assertThat(call.server().describe(call.topic().name()).partitions())
                        .hasSize(5));
    }

    static void describeTopicPartitions(Call call) throws Exception {
        var request = new DescribeTopicPartitionsRequestData().setResponsePartitionLimit(2);
        request.topics().add(new TopicRequest().setName(call.topic().name()));

        var first = call.make(request, DescribeTopicPartitionsResponseData.class);
        request.setCursor(new DescribeTopicPartitionsRequestData.Cursor()
                .setTopicName(first.nextCursor().topicName())
                .setPartitionIndex(first.nextCursor().partitionIndex()));
        var second = call.make(request, DescribeTopicPartitionsResponseData.class);

        assertThat(only(first.topics()).topicId()).isEqualTo(call.topic().id());
        assertThat(only(first.topics()).partitions())
                .extracting(DescribeTopicPartitionsResponsePartition::partitionIndex)
                .containsExactly(0, 1);
        assertThat(only(second.topics()).partitions())
                .extracting(DescribeTopicPartitionsResponsePartition::partitionIndex)
                .containsExactly(2);
        assertThat(second.nextCursor()).isNull();
    }

    static void describeConfigs(Call call) throws Exception {
        Topic topic = call.server().createTopic(1, Map.of(RETENTION, TWO_DAYS));
        var resource = new DescribeConfigsResource()
                .setResourceType(TOPIC)
                .setResourceName(topic.name())
                .setConfigurationKeys(List.of(RETENTION));
        var request = new DescribeConfigsRequestData().setIncludeSynonyms(true).setResources(List.of(resource));

        DescribeConfigsResponseData.DescribeConfigsResult result =
                only(call.make(request, DescribeConfigsResponseData.class).results());

        call.assertSucceeded(result.errorCode(), result.errorMessage());
        DescribeConfigsResourceResult setting = only(result.configs());
        assertThat(setting.value()).isEqualTo(TWO_DAYS);
        assertThat(setting.configSource()).isEqualTo(SET_ON_TOPIC);
        assertThat(setting.synonyms())
                .startsWith(new DescribeConfigsSynonym()
                        .setName(RETENTION)
                        .setValue(TWO_DAYS)
                        .setSource(SET_ON_TOPIC));
    }

    /** Version 0 lists only subscriptions to client metrics. */
    static void listConfigResources(Call call) throws Exception {
        var request = new ListConfigResourcesRequestData().setResourceTypes(call.since(1, List.of(TOPIC), List.of()));

        var response = call.make(request, ListConfigResourcesResponseData.class);

        assertError(response.errorCode(), Errors.NONE);
        assertThat(response.configResources().stream().map(resource -> resource.resourceName()))
                .as("topics other than internal ones")
                .filteredOn(name -> !name.startsWith("__"))
                .containsExactlyInAnyOrderElementsOf(call.since(1, call.server().topicNames(), Set.of()));
    }

    /** This API replaces all of a topic's settings. */
    static void alterConfigs(Call call) throws Exception {
        Topic topic = call.server().createTopic(1, Map.of("compression.type", "gzip"));
        var resource = new AlterConfigsRequestData.AlterConfigsResource()
                .setResourceType(TOPIC)
                .setResourceName(topic.name());
        resource.configs()
                .add(new AlterConfigsRequestData.AlterableConfig()
                        .setName(RETENTION)
                        .setValue(TWO_DAYS));
        var request = new AlterConfigsRequestData();
        request.resources().add(resource);

        var result = only(call.make(request, AlterConfigsResponseData.class).responses());

        call.assertSucceeded(result.errorCode(), result.errorMessage());
        assertRetentionAndCompression(call, topic, "producer");
    }

    static void incrementalAlterConfigs(Call call) throws Exception {
        Topic topic = call.server().createTopic(1, Map.of("compression.type", "gzip"));
        var resource = new IncrementalAlterConfigsRequestData.AlterConfigsResource()
                .setResourceType(TOPIC)
                .setResourceName(topic.name());
        resource.configs()
                .add(new IncrementalAlterConfigsRequestData.AlterableConfig()
                        .setName(RETENTION)
                        .setValue(TWO_DAYS));
        var request = new IncrementalAlterConfigsRequestData();
        request.resources().add(resource);

        var result = only(
                call.make(request, IncrementalAlterConfigsResponseData.class).responses());

        call.assertSucceeded(result.errorCode(), result.errorMessage());
        assertRetentionAndCompression(call, topic, "gzip");
    }

    private static void assertRetentionAndCompression(Call call, Topic topic, String compression) {
        onceAnswered(() -> {
            assertThat(call.server().setting(topic, RETENTION).value()).isEqualTo(TWO_DAYS);
            assertThat(call.server().setting(topic, "compression.type").value()).isEqualTo(compression);
        });
    }
}
