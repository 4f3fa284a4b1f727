package io.millrace.protocol.record;

import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;

/** One compression format. An instance may hold native state, and serves one thread at a time. */
interface Codec {
    /**
     * Adds what the rest of the source inflates to. The source is untrusted, and backed by an array from index 0.
     *
     * @throws IOException if the data is damaged
     * @throws BufferUnderflowException if it is cut short
     */
    void inflate(ByteBuffer source, Scratch out) throws IOException;

    void deflate(byte[] source, int length, Scratch out) throws IOException;

    static void check(boolean condition, String damage) throws IOException {
        if (!condition) {
            throw new IOException(damage);
        }
    }

    /** Moves past some bytes, and returns the index of the first. */
    static int take(ByteBuffer source, int length) {
        if (length < 0 || length > source.remaining()) {
            throw new BufferUnderflowException();
        }
        int start = source.position();
        source.position(start + length);
        return start;
    }
}
