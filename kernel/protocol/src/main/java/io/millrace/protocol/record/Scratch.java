package io.millrace.protocol.record;

import io.millrace.protocol.ApiException;
import io.millrace.protocol.Defaults;
import io.millrace.protocol.ErrorCode;
import java.io.OutputStream;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A reusable array that is filled from the front and grows up to a limit. Owned by one thread. */
final class Scratch extends OutputStream {
    static final int MAX_KEPT_BYTES = 1 << 20;
    private static final int MAX_ARRAY_BYTES = Integer.MAX_VALUE - 8;

    private final int limit;
    private byte[] array = Defaults.NO_BYTES;
    private int size;
    private @Nullable WeakReference<byte[]> oversized;

    Scratch() {
        this(MAX_ARRAY_BYTES);
    }

    Scratch(int limit) {
        this.limit = Math.min(limit, MAX_ARRAY_BYTES);
    }

    /** Stale after anything that may grow it. */
    byte[] array() {
        return array;
    }

    int size() {
        return size;
    }

    /** How much can be added without growing. */
    int room() {
        return array.length - size;
    }

    /** How much can be added at all. */
    int allowance() {
        return limit - size;
    }

    /** Takes in bytes that were written straight into {@link #array}. */
    void advance(int bytes) {
        size += bytes;
    }

    ByteBuffer contents() {
        return ByteBuffer.wrap(array, 0, size);
    }

    /** Empties it. An oversized array is left to the collector, but serves again if it is needed before that. */
    void clear() {
        size = 0;
        if (array.length > MAX_KEPT_BYTES) {
            oversized = new WeakReference<>(array);
            array = Defaults.NO_BYTES;
        }
    }

    /** Makes {@link #room} at least this large, or throws {@link #overLimit}. */
    void reserve(long bytes) {
        if (bytes <= room()) {
            return;
        }
        if (bytes > allowance()) {
            throw overLimit();
        }
        byte[] larger = oversized == null ? null : oversized.get();
        if (larger == null || larger.length < size + bytes) {
            larger = new byte[(int) Math.min(limit, Math.max(size + bytes, 2L * array.length))];
        }
        System.arraycopy(array, 0, larger, 0, size);
        array = larger;
    }

    ApiException overLimit() {
        return new ApiException(
                ErrorCode.MESSAGE_TOO_LARGE,
                "The batch holds more than %d bytes before compression. Send smaller batches.".formatted(limit));
    }

    void write(ByteBuffer source, int from, int length) {
        reserve(length);
        source.get(from, array, size, length);
        size += length;
    }

    @Override
    public void write(byte[] source, int from, int length) {
        reserve(length);
        System.arraycopy(source, from, array, size, length);
        size += length;
    }

    @Override
    public void write(int value) {
        reserve(1);
        array[size++] = (byte) value;
    }
}
