package io.millrace.spi.record;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A record to send. Only its headers can change, and they are not thread-safe. The producer has copied all that it
 * needs when {@code send} returns.
 */
public final class ProducerRecord<K, V> {
    private final String topic;
    private final @Nullable Integer partition;
    private final @Nullable Long timestamp;
    private final @Nullable K key;
    private final @Nullable V value;
    private Headers headers;

    /**
     * @param partition null leaves the choice to the partitioner
     * @param timestamp in milliseconds since 1970; null for the time of sending
     * @param value null for a tombstone, which deletes the key from a compacted topic
     * @param headers are copied
     */
    public ProducerRecord(
            String topic,
            @Nullable Integer partition,
            @Nullable Long timestamp,
            @Nullable K key,
            @Nullable V value,
            @Nullable Iterable<Header> headers) {
        if (topic == null) {
            throw new IllegalArgumentException("A record's topic cannot be null.");
        }
        if (partition != null && partition < 0) {
            throw negative("partition", partition);
        }
        if (timestamp != null && timestamp < 0) {
            throw negative("timestamp", timestamp);
        }
        this.topic = topic;
        this.partition = partition;
        this.timestamp = timestamp;
        this.key = key;
        this.value = value;
        this.headers = headers == null ? Headers.none() : new Headers(headers);
    }

    public ProducerRecord(
            String topic, @Nullable Integer partition, @Nullable Long timestamp, @Nullable K key, @Nullable V value) {
        this(topic, partition, timestamp, key, value, null);
    }

    public ProducerRecord(
            String topic,
            @Nullable Integer partition,
            @Nullable K key,
            @Nullable V value,
            @Nullable Iterable<Header> headers) {
        this(topic, partition, null, key, value, headers);
    }

    public ProducerRecord(String topic, @Nullable Integer partition, @Nullable K key, @Nullable V value) {
        this(topic, partition, null, key, value, null);
    }

    public ProducerRecord(String topic, @Nullable K key, @Nullable V value) {
        this(topic, null, null, key, value, null);
    }

    public ProducerRecord(String topic, @Nullable V value) {
        this(topic, null, null, null, value, null);
    }

    private static IllegalArgumentException negative(String field, Number value) {
        return new IllegalArgumentException(
                "A record's %s cannot be %s. Use 0 or more, or null to have it chosen.".formatted(field, value));
    }

    public String topic() {
        return topic;
    }

    public @Nullable Integer partition() {
        return partition;
    }

    public @Nullable Long timestamp() {
        return timestamp;
    }

    public @Nullable K key() {
        return key;
    }

    public @Nullable V value() {
        return value;
    }

    /** Open to change. Created by the first call, so ask {@link #hasHeaders} before merely reading them. */
    @SuppressWarnings("ReferenceEquality")
    public Headers headers() {
        if (headers == Headers.none()) {
            headers = new Headers();
        }
        return headers;
    }

    public boolean hasHeaders() {
        return !headers.isEmpty();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ProducerRecord<?, ?> record
                && topic.equals(record.topic)
                && Objects.equals(partition, record.partition)
                && Objects.equals(timestamp, record.timestamp)
                && Objects.equals(key, record.key)
                && Objects.equals(value, record.value)
                && headers.equals(record.headers);
    }

    @Override
    public int hashCode() {
        return Objects.hash(topic, partition, timestamp, key, value, headers);
    }

    @Override
    public String toString() {
        return "ProducerRecord(topic=%s, partition=%s, timestamp=%s, headers=%s, key=%s, value=%s)"
                .formatted(topic, partition, timestamp, headers, key, value);
    }
}
