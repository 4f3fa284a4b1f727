package io.millrace.spi.record;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A name and some bytes that travel with a record. The array is shared, not copied, so leave it unchanged. */
public final class Header {
    private final String key;
    private final byte @Nullable [] value;

    public Header(String key, byte @Nullable [] value) {
        this.key = requireNonNull(key, "A header's key cannot be null.");
        this.value = value;
    }

    public String key() {
        return key;
    }

    public byte @Nullable [] value() {
        return value;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Header header && key.equals(header.key) && Arrays.equals(value, header.value);
    }

    @Override
    public int hashCode() {
        return 31 * key.hashCode() + Arrays.hashCode(value);
    }

    /** Leaves the value out, since it may be a secret. */
    @Override
    public String toString() {
        return key + (value == null ? "=null" : "=(" + value.length + " bytes)");
    }
}
