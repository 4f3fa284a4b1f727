package io.millrace.acceptance.wire;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.RawPartition;
import io.millrace.acceptance.support.Responses;
import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.Topic;
import java.io.IOException;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/**
 * What one case of {@link EveryVersionIT} works with.
 *
 * @param partition the first of three; it holds one batch of two records, timed 10 and 20
 */
record Call(Server server, RawPartition partition, int version) {
    Topic topic() {
        return partition.topic();
    }

    <R extends ApiMessage> R make(ApiMessage request, Class<R> responseType) throws IOException {
        return partition.connection().call(request, version, responseType);
    }

    /** The value of a field that came with the given version, and that reads as its default before. */
    <T> T since(int firstVersion, T value, T before) {
        return version >= firstVersion ? value : before;
    }

    void assertSucceeded(short errorCode, @Nullable String errorMessage) {
        Responses.assertError(errorCode, Errors.NONE);
        if (Server.IS_KAFKA) {
            // Kafka itself sends empty messages in DescribeConfigs.
            assertThat(errorMessage).isNullOrEmpty();
        } else {
            assertThat(errorMessage).as("error message of a success").isNull();
        }
    }
}
