package io.millrace.acceptance.wire;

import static io.millrace.acceptance.support.Responses.assertAppendedAt;
import static io.millrace.acceptance.support.Responses.assertError;
import static io.millrace.acceptance.support.Responses.only;
import static io.millrace.acceptance.support.Responses.partitions;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.Batches;
import io.millrace.acceptance.support.Connection;
import io.millrace.acceptance.support.MillraceOnly;
import io.millrace.acceptance.support.RawPartition;
import io.millrace.acceptance.support.Requests;
import io.millrace.acceptance.support.Topic;
import java.io.IOException;
import java.util.List;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.message.ApiVersionsResponseData.ApiVersion;
import org.apache.kafka.common.message.CreateTopicsResponseData;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.MetadataRequestData.MetadataRequestTopic;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponseTopic;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.protocol.types.RawTaggedField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NegotiationIT extends WireFixture {
    @ParameterizedTest
    @ValueSource(ints = {99, Short.MAX_VALUE})
    void w1AnswersAnApiVersionsFromTheFutureInVersion0AndKeepsTheConnection(int version) throws Exception {
        var request = connection.send(connection.frame(ApiKeys.API_VERSIONS, version, new byte[] {9, 9, 9}));

        var response = connection.receive(request, 0, ApiVersionsResponseData.class);

        assertError(response.errorCode(), Errors.UNSUPPORTED_VERSION);
        assertThat(response.apiKeys().find(ApiKeys.API_VERSIONS.id)).isEqualTo(advertised(ApiKeys.API_VERSIONS));
    }

    @Test
    void w2AdvertisesVersion0OfWhatLibrdkafkaLooksForBeforeItCompresses() throws Exception {
        assertThat(advertised(ApiKeys.PRODUCE).minVersion()).isZero();
        assertThat(advertised(ApiKeys.FIND_COORDINATOR).minVersion()).isZero();
    }

    @Test
    void w3TakesAnEmptyTopicListForAllTopicsInVersion0() throws Exception {
        assertThat(topicNames(Requests.metadata(), 0)).contains(topic.name());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 8, 9, 12})
    void w3TakesNullForAllTopicsAndEmptyForNoneFromVersion1(int version) throws Exception {
        assertThat(topicNames(Requests.metadata().setTopics(null), version)).contains(topic.name());
        assertThat(topicNames(Requests.metadata(), version)).isEmpty();
    }

    @Test
    void w4IgnoresTheBytesThatLibrdkafkaLeavesOverInAMetadataRequest() throws Exception {
        byte[] fourByteNullListThenThreeFields = {0, 0, 0, 0, 1, 0, 0};

        var request = connection.send(connection.frame(ApiKeys.METADATA, 12, fourByteNullListThenThreeFields));

        assertThat(connection
                        .receive(request, MetadataResponseData.class)
                        .topics()
                        .find(topic.name()))
                .isNotNull();
    }

    @Test
    void w4SkipsUnknownTaggedFieldsAtEveryDepth() throws Exception {
        var unknown = new RawTaggedField(777, new byte[] {1, 2, 3});
        ProduceRequestData request = Requests.produce(topic, Batches.of("tagged"));
        request.unknownTaggedFields().add(unknown);
        only(request.topicData()).unknownTaggedFields().add(unknown);
        only(only(request.topicData()).partitionData()).unknownTaggedFields().add(unknown);

        assertAppendedAt(only(partitions(connection.call(request, ProduceResponseData.class))), 0);
        assertThat(partition.values()).containsExactly("tagged");
    }

    @Test
    void w5ServesFetchByNameInVersion12AndByTheIdFromMetadataInVersion13() throws Exception {
        partition.append(Batches.of("found"));
        Uuid id = only(connection
                        .call(Requests.metadata(topic.name()), MetadataResponseData.class)
                        .topics())
                .topicId();
        var request = Requests.fetch(new Topic(topic.name(), id), Requests.at(0, 0));

        assertThat(id).isNotEqualTo(Uuid.ZERO_UUID);
        for (int version : List.of(12, 13)) {
            var response = connection.call(request, version, FetchResponseData.class);
            assertThat(Batches.values(only(partitions(response)))).containsExactly("found");
        }
    }

    @Test
    void findsATopicInMetadataByItsIdAlone() throws Exception {
        assertThat(lookUp(topic.id()).name()).isEqualTo(topic.name());
        assertError(lookUp(Uuid.randomUuid()).errorCode(), Errors.UNKNOWN_TOPIC_ID);
    }

    @Test
    void createsNoTopicWhenMetadataForbidsItOrTheNameIsIllegal() throws Exception {
        String absent = Topic.uniqueName();
        var forbidding = Requests.metadata(absent).setAllowAutoTopicCreation(false);

        assertError(metadataError(forbidding), Errors.UNKNOWN_TOPIC_OR_PARTITION);
        assertError(metadataError(Requests.metadata("no/slashes")), Errors.INVALID_TOPIC_EXCEPTION);
        assertThat(topicNames(Requests.metadata().setTopics(null), 12)).doesNotContain(absent, "no/slashes");
    }

    @Test
    @MillraceOnly("Kafka answers before the partitions have their leader")
    void aTopicIsUsableTheMomentItsCreationIsAnswered() throws Exception {
        try (Connection other = server.connect()) {
            for (int round = 0; round < 20; round++) {
                var request = Requests.createTopic(Topic.uniqueName(), 8);
                var created = only(
                        connection.call(request, CreateTopicsResponseData.class).topics());
                var last = new RawPartition(other, new Topic(created.name(), created.topicId()), 7);

                assertAppendedAt(last.produce(Batches.of("at once")), 0);
                assertThat(last.values()).containsExactly("at once");
            }
        }
    }

    private short metadataError(MetadataRequestData request) throws IOException {
        return only(connection.call(request, MetadataResponseData.class).topics())
                .errorCode();
    }

    private MetadataResponseTopic lookUp(Uuid id) throws IOException {
        var request = new MetadataRequestData()
                .setTopics(List.of(new MetadataRequestTopic().setName(null).setTopicId(id)));
        return only(connection.call(request, MetadataResponseData.class).topics());
    }

    private ApiVersion advertised(ApiKeys api) throws IOException {
        return only(connection.advertised().stream()
                .filter(range -> range.apiKey() == api.id)
                .toList());
    }

    private List<String> topicNames(MetadataRequestData request, int version) throws IOException {
        return connection.call(request, version, MetadataResponseData.class).topics().stream()
                .map(MetadataResponseTopic::name)
                .toList();
    }
}
