package io.millrace.plugin.interceptors;

import io.millrace.spi.interceptor.ConsumerInterceptor;
import io.millrace.spi.interceptor.ProducerInterceptor;
import io.millrace.spi.record.ConsumerRecord;
import io.millrace.spi.record.Headers;
import io.millrace.spi.record.ProducerRecord;

/**
 * Sees to it that every record has a valid {@code traceparent}, and leaves a record alone that has one. It records no
 * spans, and so passes a parent id on unchanged. Immutable.
 */
public final class TraceContextInterceptor<K, V> implements ProducerInterceptor<K, V>, ConsumerInterceptor<K, V> {
    private final boolean samplesNewTraces;

    public TraceContextInterceptor() {
        this(false);
    }

    public TraceContextInterceptor(boolean samplesNewTraces) {
        this.samplesNewTraces = samplesNewTraces;
    }

    @Override
    public ProducerRecord<K, V> onSend(ProducerRecord<K, V> record) {
        Headers headers = record.hasHeaders() ? record.headers() : Headers.none();
        if (TraceContext.of(headers).isPresent()) {
            return record;
        }
        // A copy, or a record that is sent twice would stay in its first trace.
        var traced = new ProducerRecord<K, V>(
                record.topic(), record.partition(), record.timestamp(), record.key(), record.value(), headers);
        TraceContext.current()
                .orElseGet(() -> TraceContext.start(samplesNewTraces))
                .writeTo(traced.headers());
        return traced;
    }

    @Override
    public ConsumerRecord<K, V> onConsume(ConsumerRecord<K, V> record) {
        if (TraceContext.of(record.headers()).isEmpty()) {
            TraceContext.start(samplesNewTraces).writeTo(record.headers());
        }
        return record;
    }
}
