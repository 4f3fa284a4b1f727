package io.millrace.spi.partitioner;

import java.nio.ByteBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the partition for a record that names none, once for each record. Called concurrently from sending threads,
 * so it must be thread-safe and must not block. Throwing fails that one send and nothing else.
 */
@FunctionalInterface
public interface Partitioner extends AutoCloseable {
    /** Leaves the choice to the producer, which fills a batch for one partition before it moves on to another. */
    int ANY = -1;

    /**
     * @param key the serialized key between position and limit, in a big-endian buffer with an array; null if the
     *     record has no key. Valid only during this call. Its position may be moved, but its bytes not changed.
     * @param partitionCount of the topic, with or without a leader; at least 1
     * @return a partition in {@code [0, partitionCount)}, or {@link #ANY}; any other value fails the send
     */
    int partition(String topic, @Nullable ByteBuffer key, int partitionCount);

    /**
     * Called once, first, on a partitioner that the producer created from its class. Throwing stops its start.
     *
     * @param settings all that the producer was given. Keys of your own must begin with {@code partitioner.}, or it
     *     refuses them as unknown.
     */
    default void configure(Map<String, ?> settings) {}

    /** Called when the producer closes, also on an instance that it was given. */
    @Override
    default void close() {}
}
