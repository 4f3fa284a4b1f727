package io.millrace.broker.api.admin;

import static io.millrace.broker.api.admin.AdminApis.errors;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.broker.cluster.ResourceTypes;
import io.millrace.broker.cluster.Topic;
import io.millrace.broker.controller.TestControlPlane;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.AlterConfigsRequest;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.IncrementalAlterConfigsRequest;
import io.millrace.protocol.message.IncrementalAlterConfigsRequest.AlterConfigsResource;
import io.millrace.protocol.message.IncrementalAlterConfigsRequest.AlterableConfig;
import io.millrace.protocol.message.IncrementalAlterConfigsResponse.AlterConfigsResourceResponse;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AlterConfigsTest {
    private static final int SET = 0;
    private static final int DELETE = 1;
    private static final int APPEND = 2;
    private static final int SUBTRACT = 3;

    private final AdminApis apis = new AdminApis();
    private final TestControlPlane node = apis.node;
    private final Topic created = node.create("t", 1);

    @Test
    void w7EditsChangeOnlyWhatTheyNameAndSurviveAPowerCut() {
        assertThat(edit(op(SET, "retention.ms", "5"), op(SET, "segment.ms", "6"))
                        .errorMessage())
                .isNull();
        edit(op(DELETE, "segment.ms", null), op(SET, "retention.bytes", "7"));

        Topic restarted = node.afterPowerCut().view().topic("t");
        assertThat(restarted.settings().overrides()).isEqualTo(Map.of("retention.ms", "5", "retention.bytes", "7"));
        assertThat(restarted.settings().segmentMillis()).isEqualTo(1000);
    }

    @Test
    void appendingAndSubtractingStartFromTheValueInForce() {
        edit(op(APPEND, "cleanup.policy", "compact"));
        edit(op(APPEND, "cleanup.policy", "compact"));
        assertThat(overrides()).containsEntry("cleanup.policy", "delete,compact");

        edit(op(SUBTRACT, "cleanup.policy", "compact, delete"));
        assertThat(overrides()).containsEntry("cleanup.policy", "");
    }

    @Test
    void oneBadEditRefusesAllEditsOfItsTopic() {
        assertRefused(ErrorCode.INVALID_CONFIG, op(SET, "retension.ms", "1"));
        assertRefused(ErrorCode.INVALID_CONFIG, op(DELETE, "retension.ms", null));
        assertRefused(ErrorCode.INVALID_CONFIG, op(SET, "retention.ms", "-2"));
        assertRefused(ErrorCode.INVALID_CONFIG, op(APPEND, "retention.ms", "1"));
        assertRefused(ErrorCode.INVALID_CONFIG, op(APPEND, "cleanup.policy", "shred"));
        assertRefused(ErrorCode.INVALID_CONFIG, op(SET, "max.compaction.lag.ms", "4"));
        assertRefused(ErrorCode.INVALID_REQUEST, op(SET, "retention.ms", null));
        assertRefused(ErrorCode.INVALID_REQUEST, op(DELETE, "min.compaction.lag.ms", null));
        assertRefused(ErrorCode.INVALID_REQUEST, op(4, "retention.ms", "1"));
    }

    @Test
    void onlyExistingTopicsCanBeAlteredAndOnlyOnceInARequest() {
        List<AlterConfigsResourceResponse> results = apis.call(request(
                        resource(ResourceTypes.BROKER, "1"),
                        resource(ResourceTypes.GROUP, "t"),
                        resource(ResourceTypes.TOPIC, "t"),
                        resource(ResourceTypes.TOPIC, "t"),
                        resource(ResourceTypes.TOPIC, "none"),
                        resource(ResourceTypes.TOPIC, "a b")))
                .responses();

        assertThat(errors(results, AlterConfigsResourceResponse::errorCode))
                .containsExactly(
                        ErrorCode.INVALID_REQUEST,
                        ErrorCode.INVALID_REQUEST,
                        ErrorCode.INVALID_REQUEST,
                        ErrorCode.INVALID_REQUEST,
                        ErrorCode.UNKNOWN_TOPIC_OR_PARTITION,
                        ErrorCode.INVALID_TOPIC_EXCEPTION);
        assertThat(results.get(0).errorMessage()).contains("configuration file or with --set");
    }

    @Test
    void validatingChangesNothing() {
        var edits = resource(ResourceTypes.TOPIC, "t").configs(List.of(op(SET, "retention.ms", "5")));

        assertThat(apis.call(request(edits).validateOnly(true))
                        .responses()
                        .get(0)
                        .errorCode())
                .isZero();
        assertThat(apis.call(replacement("5").validateOnly(true))
                        .responses()
                        .get(0)
                        .errorCode())
                .isZero();
        assertThat(node.view().topic("t")).isSameAs(created);
    }

    @Test
    void w7TheOldApiReplacesAllOverridesInEveryVersion() {
        apis.versionsOf(ApiKey.ALTER_CONFIGS).forEach(version -> {
            edit(op(SET, "segment.ms", "6"));

            assertThat(apis.call(replacement("" + version), version)
                            .responses()
                            .get(0)
                            .errorMessage())
                    .isNull();
            assertThat(overrides()).isEqualTo(Map.of("retention.ms", "" + version));
        });
    }

    @Test
    void s5BothApisReportAFullDisk() {
        node.fillDisk();

        assertRefused(ErrorCode.KAFKA_STORAGE_ERROR, op(SET, "retention.ms", "5"));
        assertThat(apis.call(replacement("5")).responses().get(0).errorCode())
                .isEqualTo(ErrorCode.KAFKA_STORAGE_ERROR.code());
    }

    private void assertRefused(ErrorCode error, AlterableConfig bad) {
        AlterConfigsResourceResponse result = edit(op(SET, "min.compaction.lag.ms", "5"), bad);

        assertThat(ErrorCode.byCode(result.errorCode()))
                .as(result.errorMessage())
                .isEqualTo(error);
        assertThat(result.resourceName()).isEqualTo("t");
        assertThat(overrides()).isEmpty();
    }

    private Map<String, String> overrides() {
        return node.view().topic("t").settings().overrides();
    }

    private AlterConfigsResourceResponse edit(AlterableConfig... edits) {
        return apis.call(request(resource(ResourceTypes.TOPIC, "t").configs(List.of(edits))))
                .responses()
                .get(0);
    }

    private static IncrementalAlterConfigsRequest request(AlterConfigsResource... resources) {
        return new IncrementalAlterConfigsRequest().resources(List.of(resources));
    }

    private static AlterConfigsResource resource(byte type, String name) {
        return new AlterConfigsResource().resourceType(type).resourceName(name);
    }

    private static AlterableConfig op(int operation, String name, String value) {
        return new AlterableConfig()
                .configOperation((byte) operation)
                .name(name)
                .value(value);
    }

    private static AlterConfigsRequest replacement(String retentionMillis) {
        var setting =
                new AlterConfigsRequest.AlterableConfig().name("retention.ms").value(retentionMillis);
        return new AlterConfigsRequest()
                .resources(List.of(new AlterConfigsRequest.AlterConfigsResource()
                        .resourceType(ResourceTypes.TOPIC)
                        .resourceName("t")
                        .configs(List.of(setting))));
    }
}
