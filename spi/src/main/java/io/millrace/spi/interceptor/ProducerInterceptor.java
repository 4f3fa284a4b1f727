package io.millrace.spi.interceptor;

import io.millrace.spi.record.ProducerRecord;
import io.millrace.spi.record.RecordMetadata;
import org.jspecify.annotations.Nullable;

/** Sees each record before it is serialized, and again when its outcome is known. Must be thread-safe. */
@FunctionalInterface
public interface ProducerInterceptor<K, V> extends Interceptor {
    /**
     * Called on the sending thread.
     *
     * @return the record to send: this one, perhaps with other headers, or a new one
     */
    ProducerRecord<K, V> onSend(ProducerRecord<K, V> record);

    /**
     * Called once for each {@link #onSend}, before the record's callback. It runs on the producer's I/O thread, so it
     * must not block; or on the sending thread, if the record failed before it was queued.
     *
     * @param error null if the record was written
     */
    default void onAcknowledgement(RecordMetadata metadata, @Nullable Exception error) {}
}
