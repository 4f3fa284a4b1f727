package io.millrace.spi.serializer;

import io.millrace.spi.record.Headers;
import java.nio.ByteBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns bytes into keys or values. A consumer calls it from one thread at a time, but not always the same one. The bytes
 * are untrusted: bound what they can make you load or allocate. Throwing is reported with the record's place and
 * bytes; prefer a {@link SerializationException}.
 *
 * <p>Null stays null, so that tombstones work. The consumer sees to that itself and never passes null. Other callers
 * may.
 */
@FunctionalInterface
public interface Deserializer<T> extends AutoCloseable {
    /** @param data yours to keep */
    @Nullable
    T deserialize(String topic, byte @Nullable [] data);

    /** @param headers the record's, to be read only */
    default @Nullable T deserialize(String topic, Headers headers, byte @Nullable [] data) {
        return deserialize(topic, data);
    }

    /**
     * What the consumer calls. Override it to read without a copy. The result must equal that for an array.
     *
     * @param data between its position and limit; big-endian, and with or without an array. It is reused after this
     *     call, so keep no view of it. Its position and limit may be moved, but its bytes not changed.
     */
    default @Nullable T deserialize(String topic, Headers headers, ByteBuffer data) {
        byte[] copy = new byte[data.remaining()];
        data.get(data.position(), copy);
        return deserialize(topic, headers, copy);
    }

    /**
     * Called once, first, on a deserializer that the client created from its class. Throwing stops the client's start.
     *
     * @param settings all that the client was given. Keys of your own must begin with {@code key.deserializer.} or
     *     {@code value.deserializer.}, or the client refuses them as unknown.
     */
    default void configure(Map<String, ?> settings, boolean isKey) {}

    /** Called when the consumer closes, also on an instance that it was given. */
    @Override
    default void close() {}
}
