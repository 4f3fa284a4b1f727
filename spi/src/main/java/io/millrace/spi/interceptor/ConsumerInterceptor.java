package io.millrace.spi.interceptor;

import io.millrace.spi.record.ConsumerRecord;
import io.millrace.spi.record.OffsetAndMetadata;
import io.millrace.spi.record.TopicPartition;
import java.util.Map;

/** Sees each record after it is deserialized, and each commit. Must be thread-safe. */
@FunctionalInterface
public interface ConsumerInterceptor<K, V> extends Interceptor {
    /**
     * Called on the application's thread, before the application gets the record.
     *
     * @return the record to deliver: this one, or one made by {@link ConsumerRecord#with}
     */
    ConsumerRecord<K, V> onConsume(ConsumerRecord<K, V> record);

    /** Called after a commit has succeeded. It may run on the consumer's I/O thread, so it must not block. */
    default void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}
}
