package io.millrace.plugin.interceptors;

import io.millrace.spi.interceptor.ConsumerInterceptor;
import io.millrace.spi.interceptor.ProducerInterceptor;
import io.millrace.spi.record.ConsumerRecord;
import io.millrace.spi.record.Headers;
import io.millrace.spi.record.OffsetAndMetadata;
import io.millrace.spi.record.ProducerRecord;
import io.millrace.spi.record.RecordMetadata;
import io.millrace.spi.record.TopicPartition;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs one line for each record that is sent, fails or is received, and for each committed offset. Immutable. */
public final class AuditInterceptor<K, V> implements ProducerInterceptor<K, V>, ConsumerInterceptor<K, V> {
    private static final Logger LOG = LoggerFactory.getLogger("io.millrace.audit");

    private final boolean showsPayloads;

    public AuditInterceptor() {
        this(false);
    }

    /** @param showsPayloads whether to log keys, values, headers and the messages of errors, which may quote them */
    public AuditInterceptor(boolean showsPayloads) {
        this.showsPayloads = showsPayloads;
    }

    @Override
    public ProducerRecord<K, V> onSend(ProducerRecord<K, V> record) {
        if (showsPayloads && LOG.isInfoEnabled()) {
            Headers headers = record.hasHeaders() ? record.headers() : Headers.none();
            LOG.info("{}", new AuditLine("sending", record.topic()).payload(record.key(), record.value(), headers));
        }
        return record;
    }

    @Override
    public void onAcknowledgement(RecordMetadata metadata, @Nullable Exception error) {
        if (error != null) {
            var line = new AuditLine("failed", metadata.topic()).number("partition", metadata.partition());
            LOG.warn(
                    "{}",
                    line.text("error", showsPayloads ? error : error.getClass().getName()));
        } else if (LOG.isInfoEnabled()) {
            var line = new AuditLine("sent", metadata.topic()).place(metadata.partition(), metadata.offset());
            LOG.info(
                    "{}",
                    line.facts(metadata.timestamp(), metadata.serializedKeySize(), metadata.serializedValueSize()));
        }
    }

    @Override
    public ConsumerRecord<K, V> onConsume(ConsumerRecord<K, V> record) {
        if (LOG.isInfoEnabled()) {
            var line = new AuditLine("received", record.topic())
                    .place(record.partition(), record.offset())
                    .facts(record.timestamp(), record.serializedKeySize(), record.serializedValueSize());
            LOG.info("{}", showsPayloads ? line.payload(record.key(), record.value(), record.headers()) : line);
        }
        return record;
    }

    @Override
    public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {
        if (LOG.isInfoEnabled()) {
            offsets.forEach((partition, committed) -> LOG.info(
                    "{}",
                    new AuditLine("committed", partition.topic()).place(partition.partition(), committed.offset())));
        }
    }
}
