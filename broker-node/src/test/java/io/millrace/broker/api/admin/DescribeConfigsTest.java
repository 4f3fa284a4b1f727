package io.millrace.broker.api.admin;

import static io.millrace.broker.api.admin.AdminApis.errors;
import static io.millrace.broker.controller.TestControlPlane.topic;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.broker.cluster.ResourceTypes;
import io.millrace.broker.cluster.TopicSetting;
import io.millrace.broker.controller.TestControlPlane;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.CreateTopicsRequest;
import io.millrace.protocol.message.CreateTopicsRequest.CreatableTopicConfig;
import io.millrace.protocol.message.DescribeConfigsRequest;
import io.millrace.protocol.message.DescribeConfigsRequest.DescribeConfigsResource;
import io.millrace.protocol.message.DescribeConfigsResponse.DescribeConfigsResourceResult;
import io.millrace.protocol.message.DescribeConfigsResponse.DescribeConfigsResult;
import io.millrace.protocol.message.ListConfigResourcesRequest;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DescribeConfigsTest {
    private final AdminApis apis = new AdminApis();
    private final TestControlPlane node = apis.node;

    @Test
    void w7DescribesEverySettingOfATopicInEveryVersion() {
        node.create("t", 1);

        apis.versionsOf(ApiKey.DESCRIBE_CONFIGS).forEach(version -> {
            DescribeConfigsResult result = apis.call(
                            request(resource(ResourceTypes.TOPIC, "t").configurationKeys(null)), version)
                    .results()
                    .get(0);

            assertThat(result.errorMessage()).isNull();
            assertThat(result.configs())
                    .hasSameSizeAs(TopicSetting.values())
                    .allMatch(
                            entry -> !entry.readOnly() && entry.synonyms().isEmpty() && entry.documentation() == null);
        });
    }

    @Test
    void givesTheSourceTypeMeaningAndHiddenValuesOfTheSettingsAskedFor() {
        var override = new CreatableTopicConfig().name("segment.ms").value("5");
        apis.call(new CreateTopicsRequest().topics(List.of(topic("t", 1, 1).configs(List.of(override)))));
        var wanted = resource(ResourceTypes.TOPIC, "t").configurationKeys(List.of("segment.ms", "no.such"));

        List<DescribeConfigsResourceResult> entries = apis.call(
                        request(wanted).includeSynonyms(true).includeDocumentation(true))
                .results()
                .get(0)
                .configs();

        assertThat(entries)
                .extracting(entry -> entry.value() + " " + entry.configSource() + " " + entry.configType())
                .containsExactly("5 1 5");
        assertThat(entries.get(0).documentation()).contains("segment");
        assertThat(entries.get(0).synonyms())
                .extracting(synonym -> synonym.name() + "=" + synonym.value() + " " + synonym.source())
                .containsExactly(
                        "segment.ms=5 1", "topic.defaults.segment.ms=1000 4", "topic.defaults.segment.ms=604800000 5");
    }

    @Test
    void showsThisNodesSettingsAsReadOnly() {
        List<DescribeConfigsResult> results = apis.call(
                        request(resource(ResourceTypes.BROKER, "1"), resource(ResourceTypes.BROKER, "")))
                .results();

        assertThat(results.get(0).configs())
                .allMatch(DescribeConfigsResourceResult::readOnly)
                .extracting(entry -> entry.name() + "=" + entry.value())
                .containsExactly("log.sync=always", "node.id=1");
        assertThat(results.get(1)).isEqualTo(new DescribeConfigsResult().resourceType(ResourceTypes.BROKER));
    }

    @Test
    void refusesWhatItCannotDescribe() {
        var request = request(
                resource(ResourceTypes.TOPIC, "none"),
                resource(ResourceTypes.TOPIC, "a b"),
                resource(ResourceTypes.BROKER, "2"),
                resource(ResourceTypes.GROUP, "g"));

        assertThat(errors(apis.call(request).results(), DescribeConfigsResult::errorCode))
                .containsExactly(
                        ErrorCode.UNKNOWN_TOPIC_OR_PARTITION,
                        ErrorCode.INVALID_TOPIC_EXCEPTION,
                        ErrorCode.INVALID_REQUEST,
                        ErrorCode.INVALID_REQUEST);
    }

    @Test
    void listsTheResourcesOfTheTypesAskedFor() {
        node.create("t", 1);

        assertThat(listed(1)).containsExactly("4:1", "2:t");
        assertThat(listed(1, ResourceTypes.TOPIC, ResourceTypes.GROUP)).containsExactly("2:t");
        assertThat(listed(0)).isEmpty();
        assertThat(apis.call(new ListConfigResourcesRequest().resourceTypes(List.of((byte) 3)))
                        .errorCode())
                .isEqualTo(ErrorCode.UNSUPPORTED_VERSION.code());
    }

    private Stream<String> listed(int version, Byte... types) {
        return apis
                .call(new ListConfigResourcesRequest().resourceTypes(List.of(types)), version)
                .configResources()
                .stream()
                .map(found -> found.resourceType() + ":" + found.resourceName());
    }

    private static DescribeConfigsRequest request(DescribeConfigsResource... resources) {
        return new DescribeConfigsRequest().resources(List.of(resources));
    }

    private static DescribeConfigsResource resource(byte type, String name) {
        return new DescribeConfigsResource().resourceType(type).resourceName(name);
    }
}
