package io.millrace.spi.serializer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A reused, growing array that a serializer fills from the front. Closing it does nothing. Owned by one thread. */
public final class ByteSink extends OutputStream {
    private static final int INITIAL_BYTES = 256;
    private static final int MAX_KEPT_BYTES = 1 << 20;
    private static final int MAX_ARRAY_BYTES = Integer.MAX_VALUE - 8;

    private ByteBuffer own = ByteBuffer.allocate(INITIAL_BYTES);
    private byte @Nullable [] adopted;
    private int size;

    /** Adds an array that will not change until the send has returned. A large one, as the only content, is not copied. */
    public void adopt(byte[] bytes) {
        if (size == 0 && bytes.length > INITIAL_BYTES) {
            adopted = bytes;
            size = bytes.length;
        } else {
            write(bytes);
        }
    }

    /** Makes room, and returns the array to write into from index {@link #size}. Call {@link #advance} afterwards. */
    public byte[] reserve(int bytes) {
        if (adopted != null || bytes > own.capacity() - size) {
            moveToOwnArray((long) size + bytes);
        }
        return own.array();
    }

    /** Takes in bytes that were written into the array from {@link #reserve}. */
    public void advance(int bytes) {
        if (bytes < 0 || bytes > array().length - size) {
            throw new IllegalArgumentException("Cannot advance by " + bytes + " bytes. Reserve them first.");
        }
        size += bytes;
    }

    @Override
    public void write(int value) {
        reserve(1)[size++] = (byte) value;
    }

    @Override
    public void write(byte[] bytes) {
        write(bytes, 0, bytes.length);
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
        System.arraycopy(bytes, from, reserve(length), size, length);
        size += length;
    }

    /** Adds what remains in a buffer, whose position stays. */
    public void write(ByteBuffer bytes) {
        bytes.get(bytes.position(), reserve(bytes.remaining()), size, bytes.remaining());
        size += bytes.remaining();
    }

    /** Adds the lowest {@code bytes} bytes of a number, the most significant first. */
    public void writeBigEndian(long value, int bytes) {
        byte[] array = reserve(bytes);
        for (int shift = 8 * (bytes - 1); shift >= 0; shift -= 8) {
            array[size++] = (byte) (value >>> shift);
        }
    }

    /** Adds the same bytes as {@code text.getBytes(UTF_8)}. ASCII text allocates nothing. */
    @SuppressWarnings("deprecation") // It keeps the low byte of each character, which is exact for Latin-1.
    public void writeUtf8(String text) {
        int length = text.length();
        if (isLatin1(text)) {
            text.getBytes(0, length, reserve(length), size);
            if (isAscii(size, size + length)) {
                size += length;
                return;
            }
        }
        adopt(text.getBytes(UTF_8));
    }

    // For a string that is stored as bytes the compiler sees that this holds, and drops the loop.
    private static boolean isLatin1(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 0xff) {
                return false;
            }
        }
        return true;
    }

    private boolean isAscii(int from, int to) {
        ByteBuffer bytes = own.clear();
        long seen = 0;
        int at = from;
        for (; to - at >= Long.BYTES; at += Long.BYTES) {
            seen |= bytes.getLong(at);
        }
        for (; at < to; at++) {
            seen |= bytes.get(at);
        }
        return (seen & 0x8080808080808080L) == 0;
    }

    public int size() {
        return size;
    }

    /** Holds the contents from index 0 to {@link #size}. Stale after the next write. */
    public byte[] array() {
        return adopted != null ? adopted : own.array();
    }

    /** The contents as a reused buffer. Stale after the next write. */
    public ByteBuffer view() {
        reserve(0);
        return own.limit(size).position(0);
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(array(), size);
    }

    /** Empties it, and lets go of an adopted or oversized array. */
    public void clear() {
        size = 0;
        adopted = null;
        if (own.capacity() > MAX_KEPT_BYTES) {
            own = ByteBuffer.allocate(INITIAL_BYTES);
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}

    private void moveToOwnArray(long neededBytes) {
        if (neededBytes > MAX_ARRAY_BYTES) {
            throw new SerializationException("A field of " + neededBytes + " bytes fits no array. Send smaller ones.");
        }
        byte[] contents = array();
        if (neededBytes > own.capacity()) {
            own = ByteBuffer.allocate((int) Math.min(MAX_ARRAY_BYTES, Math.max(neededBytes, 2L * own.capacity())));
        }
        System.arraycopy(contents, 0, own.array(), 0, size);
        adopted = null;
    }
}
