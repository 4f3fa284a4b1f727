package io.millrace.spi.record;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A record that was read. It may be kept for any time. Only its headers can change, and they are not thread-safe. */
public final class ConsumerRecord<K, V> {
    public static final long NO_TIMESTAMP = -1;
    public static final int NULL_SIZE = -1;
    public static final int NO_LEADER_EPOCH = -1;

    private final String topic;
    private final int partition;
    private final long offset;
    private final long timestamp;
    private final TimestampType timestampType;
    private final int serializedKeySize;
    private final int serializedValueSize;
    private final @Nullable K key;
    private final @Nullable V value;
    private final int leaderEpoch;
    private Headers headers;

    /** @param headers are kept, not copied; {@link Headers#none} if there are none */
    public ConsumerRecord(
            String topic,
            int partition,
            long offset,
            long timestamp,
            TimestampType timestampType,
            int serializedKeySize,
            int serializedValueSize,
            @Nullable K key,
            @Nullable V value,
            Headers headers,
            int leaderEpoch) {
        this.topic = topic;
        this.partition = partition;
        this.offset = offset;
        this.timestamp = timestamp;
        this.timestampType = timestampType;
        this.serializedKeySize = serializedKeySize;
        this.serializedValueSize = serializedValueSize;
        this.key = key;
        this.value = value;
        this.headers = headers;
        this.leaderEpoch = leaderEpoch;
    }

    /** For an application's tests. */
    public ConsumerRecord(String topic, int partition, long offset, @Nullable K key, @Nullable V value) {
        this(
                topic,
                partition,
                offset,
                NO_TIMESTAMP,
                TimestampType.NO_TIMESTAMP_TYPE,
                NULL_SIZE,
                NULL_SIZE,
                key,
                value,
                Headers.none(),
                NO_LEADER_EPOCH);
    }

    /** The same record with other contents, as an interceptor may return it. */
    public ConsumerRecord<K, V> with(@Nullable K newKey, @Nullable V newValue) {
        return new ConsumerRecord<>(
                topic,
                partition,
                offset,
                timestamp,
                timestampType,
                serializedKeySize,
                serializedValueSize,
                newKey,
                newValue,
                headers,
                leaderEpoch);
    }

    public String topic() {
        return topic;
    }

    public int partition() {
        return partition;
    }

    public long offset() {
        return offset;
    }

    /** In milliseconds since 1970, or {@link #NO_TIMESTAMP}. */
    public long timestamp() {
        return timestamp;
    }

    public TimestampType timestampType() {
        return timestampType;
    }

    /** In bytes before compression, or {@link #NULL_SIZE}. */
    public int serializedKeySize() {
        return serializedKeySize;
    }

    /** In bytes before compression, or {@link #NULL_SIZE}. */
    public int serializedValueSize() {
        return serializedValueSize;
    }

    public @Nullable K key() {
        return key;
    }

    /** Null for a tombstone. */
    public @Nullable V value() {
        return value;
    }

    /** Open to change. If there are none, the first call creates them, which {@link #hasHeaders} avoids. */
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

    public Optional<Integer> leaderEpoch() {
        return leaderEpoch < 0 ? Optional.empty() : Optional.of(leaderEpoch);
    }

    @Override
    public String toString() {
        return "ConsumerRecord(%s-%d@%d, timestamp=%d, headers=%s, key=%s, value=%s)"
                .formatted(topic, partition, offset, timestamp, headers, key, value);
    }
}
