package io.millrace.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.spi.interceptor.ProducerInterceptor;
import io.millrace.spi.record.Header;
import io.millrace.spi.record.ProducerRecord;
import io.millrace.spi.record.RecordMetadata;
import io.millrace.spi.record.TopicPartition;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What every {@link ProducerInterceptor} must do. Extend it in the plugin's tests. */
@Timeout(60)
public abstract class ProducerInterceptorContract {
    protected abstract ProducerInterceptor<Object, Object> interceptor();

    @Test
    final void returnsARecordAndKeepsATombstoneATombstone() {
        try (var interceptor = interceptor()) {
            ProducerRecord<Object, Object> sent = interceptor.onSend(new ProducerRecord<>("orders", null, null));

            assertThat(sent).isNotNull();
            assertThat(sent.value()).isNull();
        }
    }

    @Test
    final void keepsHeadersThatAreNotItsOwnInOrder() {
        List<Header> foreign = ForeignHeaders.create();
        try (var interceptor = interceptor()) {
            var sent = interceptor.onSend(new ProducerRecord<>("orders", 1, "key", "value", foreign));

            assertThat(sent.headers()).containsSubsequence(foreign);
        }
    }

    @Test
    final void takesSendsSuccessesAndFailuresFromManyThreads() throws Exception {
        var written = RecordMetadata.of(new TopicPartition("orders", 1), 7, 1_000, 3, 5);
        int unknown = RecordMetadata.UNKNOWN;
        var failed = RecordMetadata.of(new TopicPartition("orders", unknown), unknown, unknown, unknown, unknown);
        try (var interceptor = interceptor()) {
            ManyThreads.repeat(() -> {
                assertThat(interceptor.onSend(new ProducerRecord<>("orders", "key", "value")))
                        .isNotNull();
                interceptor.onAcknowledgement(written, null);
                assertThat(interceptor.onSend(new ProducerRecord<>("orders", "value")))
                        .isNotNull();
                interceptor.onAcknowledgement(failed, new IllegalStateException());
            });
        }
    }
}
