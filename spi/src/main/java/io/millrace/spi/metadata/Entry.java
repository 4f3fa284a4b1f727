package io.millrace.spi.metadata;

import java.nio.ByteBuffer;

/**
 * A key that exists. Immutable.
 *
 * @param value its remaining bytes are copied
 * @param revision that of the commit that last put the key
 */
public record Entry(String key, ByteBuffer value, long revision) {
    public Entry {
        value = Contents.copyOf(value);
    }

    /** A read-only buffer whose position is the caller's own. */
    @Override
    public ByteBuffer value() {
        return value.duplicate();
    }
}
