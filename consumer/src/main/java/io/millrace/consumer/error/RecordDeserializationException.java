package io.millrace.consumer.error;

import io.millrace.core.OneLine;
import io.millrace.spi.record.ConsumerRecord;
import io.millrace.spi.record.Headers;
import io.millrace.spi.record.TopicPartition;
import io.millrace.spi.serializer.SerializationException;
import java.nio.ByteBuffer;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A deserializer refused a record. The records before it were delivered, and every poll fails like this until the
 * application calls {@code seek(topicPartition(), offset() + 1)} or pauses the partition.
 */
public final class RecordDeserializationException extends SerializationException {
    private static final long serialVersionUID = 1;

    /** The field that was refused. */
    public enum DeserializationExceptionOrigin {
        KEY,
        VALUE
    }

    private final DeserializationExceptionOrigin origin;
    private final transient ConsumerRecord<byte[], byte[]> record;

    public RecordDeserializationException(
            DeserializationExceptionOrigin origin, ConsumerRecord<byte[], byte[]> record, Throwable cause) {
        super(
                "The %s of the record at offset %d of %s-%d does not deserialize (%s). To step over it, seek to %d."
                        .formatted(
                                origin.name().toLowerCase(Locale.ROOT),
                                record.offset(),
                                record.topic(),
                                record.partition(),
                                OneLine.describe(cause),
                                record.offset() + 1),
                cause);
        this.origin = origin;
        this.record = record;
    }

    public DeserializationExceptionOrigin origin() {
        return origin;
    }

    /** A copy of the record as it is stored, fit for a dead-letter topic. */
    public ConsumerRecord<byte[], byte[]> record() {
        return record;
    }

    public TopicPartition topicPartition() {
        return new TopicPartition(record.topic(), record.partition());
    }

    public long offset() {
        return record.offset();
    }

    public @Nullable ByteBuffer keyBuffer() {
        return wrap(record.key());
    }

    public @Nullable ByteBuffer valueBuffer() {
        return wrap(record.value());
    }

    public Headers headers() {
        return record.headers();
    }

    private static @Nullable ByteBuffer wrap(byte @Nullable [] bytes) {
        return bytes == null ? null : ByteBuffer.wrap(bytes);
    }
}
