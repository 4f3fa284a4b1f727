package io.millrace.spi.metadata;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Puts or deletes one key. Immutable. Deleting a key that is absent is no error.
 *
 * @param value null to delete; an empty value is a value. Its remaining bytes are copied.
 */
public record Write(String key, @Nullable ByteBuffer value) {
    public static final int MAX_KEY_LENGTH = 255;

    /** @throws IllegalArgumentException if the key breaks the rules of {@link MetadataStore} */
    public Write {
        Contents.checkKey(key);
        value = value == null ? null : Contents.copyOf(value);
    }

    public static Write put(String key, ByteBuffer value) {
        return new Write(key, value);
    }

    public static Write delete(String key) {
        return new Write(key, null);
    }

    /** A read-only buffer whose position is the caller's own, or null for a deletion. */
    @Override
    public @Nullable ByteBuffer value() {
        return value == null ? null : value.duplicate();
    }

    /** What this counts toward {@link Transaction#MAX_BYTES}. */
    public int sizeBytes() {
        return Transaction.OVERHEAD_BYTES + key.length() + (value == null ? 0 : value.remaining());
    }
}
