package io.millrace.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.spi.interceptor.ConsumerInterceptor;
import io.millrace.spi.record.ConsumerRecord;
import io.millrace.spi.record.Header;
import io.millrace.spi.record.OffsetAndMetadata;
import io.millrace.spi.record.TopicPartition;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What every {@link ConsumerInterceptor} must do. Extend it in the plugin's tests. */
@Timeout(60)
public abstract class ConsumerInterceptorContract {
    protected abstract ConsumerInterceptor<Object, Object> interceptor();

    @Test
    final void keepsARecordsPlaceAndATombstoneATombstone() {
        try (var interceptor = interceptor()) {
            ConsumerRecord<Object, Object> delivered =
                    interceptor.onConsume(new ConsumerRecord<>("orders", 1, 7, null, null));

            assertThat(delivered)
                    .extracting(
                            ConsumerRecord::topic,
                            ConsumerRecord::partition,
                            ConsumerRecord::offset,
                            ConsumerRecord::value)
                    .containsExactly("orders", 1, 7L, null);
        }
    }

    @Test
    final void keepsHeadersThatAreNotItsOwnInOrder() {
        List<Header> foreign = ForeignHeaders.create();
        var record = new ConsumerRecord<Object, Object>("orders", 1, 7, "key", "value");
        foreign.forEach(record.headers()::add);
        try (var interceptor = interceptor()) {
            assertThat(interceptor.onConsume(record).headers()).containsSubsequence(foreign);
        }
    }

    @Test
    final void takesRecordsAndCommitsFromManyThreads() throws Exception {
        try (var interceptor = interceptor()) {
            ManyThreads.repeat(() -> {
                assertThat(interceptor.onConsume(new ConsumerRecord<>("orders", 1, 7, "key", "value")))
                        .isNotNull();
                interceptor.onCommit(Map.of(new TopicPartition("orders", 1), new OffsetAndMetadata(8)));
                interceptor.onCommit(Map.of());
            });
        }
    }
}
