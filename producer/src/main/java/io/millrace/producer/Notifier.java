package io.millrace.producer;

import io.millrace.client.plugin.InterceptorChain;
import io.millrace.core.OneLine;
import io.millrace.spi.interceptor.ProducerInterceptor;
import io.millrace.spi.record.RecordMetadata;
import io.millrace.spi.record.TopicPartition;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells interceptors and callbacks of outcomes, and survives whatever they throw. Thread-safe. */
final class Notifier {
    private static final Logger LOG = LoggerFactory.getLogger(Notifier.class);

    private final InterceptorChain<? extends ProducerInterceptor<?, ?>> interceptors;
    private final boolean intercepted;
    private final AtomicLong callbackFailures = new AtomicLong();

    Notifier(InterceptorChain<? extends ProducerInterceptor<?, ?>> interceptors) {
        this.interceptors = interceptors;
        this.intercepted = !interceptors.isEmpty();
    }

    /** Whether anyone is to be told of a record with this callback. */
    boolean hasListener(@Nullable Callback callback) {
        return callback != null || intercepted;
    }

    void tell(RecordMetadata metadata, @Nullable Exception error, @Nullable Callback callback) {
        if (intercepted) {
            interceptors.tell(interceptor -> interceptor.onAcknowledgement(metadata, error));
        }
        if (callback != null) {
            try {
                callback.onCompletion(metadata, error);
            } catch (Throwable e) {
                // Ever more rarely, or a callback that always fails would log as much as the producer sends.
                long count = callbackFailures.incrementAndGet();
                if (Long.bitCount(count) == 1) {
                    LOG.error(
                            "A callback for {} failed (failure {} of this producer's callbacks)",
                            OneLine.escape(metadata.toString()),
                            count,
                            e);
                }
            }
        }
    }

    /** For a record that reached no batch. */
    void tellRefused(String topic, int partition, Exception error, @Nullable Callback callback) {
        int unknown = RecordMetadata.UNKNOWN;
        tell(
                RecordMetadata.of(new TopicPartition(topic, partition), unknown, unknown, unknown, unknown),
                error,
                callback);
    }
}
