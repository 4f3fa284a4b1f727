package io.millrace.spi.record;

/**
 * Where a sent record went. Immutable and thread-safe. After a failure it tells what is known: the topic, and perhaps
 * the partition. An interface, so that the producer can use one object as both a record's future and its result.
 */
public interface RecordMetadata {
    /** Stands for a partition, offset, timestamp or size that is not known or does not exist. */
    int UNKNOWN = -1;

    static RecordMetadata of(
            TopicPartition partition, long offset, long timestamp, int serializedKeySize, int serializedValueSize) {
        return new PlainMetadata(
                partition.topic(), partition.partition(), offset, timestamp, serializedKeySize, serializedValueSize);
    }

    String topic();

    int partition();

    /** {@link #UNKNOWN} after a failure, under {@code acks=0}, and if a broker has the record but forgot where. */
    long offset();

    /** In milliseconds since 1970: the broker's time if the topic uses the log append time, or else the record's. */
    long timestamp();

    /** In bytes before compression; {@link #UNKNOWN} for a null key. */
    int serializedKeySize();

    /** In bytes before compression; {@link #UNKNOWN} for a null value. */
    int serializedValueSize();

    default boolean hasOffset() {
        return offset() != UNKNOWN;
    }

    default boolean hasTimestamp() {
        return timestamp() != UNKNOWN;
    }
}
