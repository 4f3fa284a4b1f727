package io.millrace.spi.serializer;

import io.millrace.spi.record.Headers;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns keys or values into bytes. Called concurrently from sending threads, so it must be thread-safe. Throwing fails
 * that one send and nothing else; prefer a {@link SerializationException}.
 *
 * <p>Null stays null, so that tombstones work. The producer sees to that itself and never passes null. Other callers
 * may.
 */
@FunctionalInterface
public interface Serializer<T> extends AutoCloseable {
    /** @return null for a null field; the producer has copied the array when {@code send} returns */
    byte @Nullable [] serialize(String topic, @Nullable T data);

    /** @param headers the record's, which may be read and changed during this call only */
    default byte @Nullable [] serialize(String topic, Headers headers, @Nullable T data) {
        return serialize(topic, data);
    }

    /**
     * What the producer calls. Override it to write into a reused buffer and allocate nothing. The bytes must equal
     * those of {@link #serialize}.
     *
     * @param out empty, and valid only during this call
     * @return false for a null field
     */
    default boolean serializeTo(String topic, Headers headers, T data, ByteSink out) {
        byte[] bytes = serialize(topic, headers, data);
        if (bytes != null) {
            out.adopt(bytes);
        }
        return bytes != null;
    }

    /**
     * Called once, first, on a serializer that the client created from its class. Throwing stops the client's start.
     *
     * @param settings all that the client was given. Keys of your own must begin with {@code key.serializer.} or
     *     {@code value.serializer.}, or the client refuses them as unknown.
     */
    default void configure(Map<String, ?> settings, boolean isKey) {}

    /** Called when the producer closes, also on an instance that it was given. */
    @Override
    default void close() {}
}
