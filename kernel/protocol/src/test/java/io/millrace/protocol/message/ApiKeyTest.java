package io.millrace.protocol.message;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.protocol.WireReader;
import io.netty.buffer.Unpooled;
import org.apache.kafka.common.protocol.ApiKeys;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ApiKeyTest {
    @ParameterizedTest
    @EnumSource(ApiKeys.class)
    void hasKafkasNamesVersionsAndHeaders(ApiKeys kafka) {
        ApiKey ours = ApiKey.byId(kafka.id);
        if (!kafka.hasValidVersion()) {
            assertThat(ours).isNull();
            return;
        }
        assertThat(ours.name()).isEqualTo(kafka.name());
        assertThat(ours.isPrivate()).isFalse();
        assertThat(ours.lowestVersion()).isLessThanOrEqualTo(kafka.oldestVersion());
        assertThat(ours.highestVersion()).isEqualTo(kafka.latestVersion(false));
        assertThat(ours.hasVersion((short) (ours.lowestVersion() - 1))).isFalse();
        assertThat(ours.hasVersion((short) (ours.highestVersion() + 1))).isFalse();
        for (short version = kafka.oldestVersion(); version <= ours.highestVersion(); version++) {
            assertThat(ours.hasVersion(version)).isTrue();
            assertThat(ours.requestHeaderVersion(version)).isEqualTo(kafka.requestHeaderVersion(version));
            assertThat(ours.responseHeaderVersion(version)).isEqualTo(kafka.responseHeaderVersion(version));
        }
    }

    @Test
    void readsEachApisOwnMessages() throws Exception {
        for (Twin twin : Twin.all()) {
            byte[] bytes = twin.randomKafkaBytes(twin.random());
            ApiKey api = ApiKey.byId(twin.kafkaRead(bytes).apiKey());
            var in = new WireReader(Unpooled.wrappedBuffer(bytes));
            if (twin.read(bytes) instanceof Request<?> request) {
                assertThat(request.apiKey()).isEqualTo(api);
                assertThat(api.readRequest(in, twin.version())).isEqualTo(request);
            } else if (twin.read(bytes) instanceof Response response) {
                assertThat(api.readResponse(in, twin.version())).isEqualTo(response);
            }
        }
    }

    @Test
    void w1AnApiVersionsResponseHeaderNeverHasTaggedFields() {
        assertThat(ApiKey.API_VERSIONS.responseHeaderVersion((short) 3)).isZero();
        assertThat(ApiKey.API_VERSIONS.responseHeaderVersion((short) 99)).isZero();
        assertThat(ApiKey.API_VERSIONS.requestHeaderVersion((short) 99)).isEqualTo((short) 2);
    }
}
