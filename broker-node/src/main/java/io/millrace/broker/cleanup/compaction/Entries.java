package io.millrace.broker.cleanup.compaction;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * What compaction knows of a record, packed in a byte array: its key, its rank, and its ordinal, which counts the
 * records before it in this compaction. The same bytes serve in memory and in spill files.
 */
final class Entries {
    static final int HEADER_BYTES = 20;

    private static final int RANK_AT = 4;
    private static final int ORDINAL_AT = 12;
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Entries() {}

    static void writeHeader(byte[] bytes, int at, int keyBytes, long rank, long ordinal) {
        INT.set(bytes, at, keyBytes);
        LONG.set(bytes, at + RANK_AT, rank);
        LONG.set(bytes, at + ORDINAL_AT, ordinal);
    }

    static int size(byte[] bytes, int at) {
        return HEADER_BYTES + (int) INT.get(bytes, at);
    }

    static long rank(byte[] bytes, int at) {
        return (long) LONG.get(bytes, at + RANK_AT);
    }

    static long ordinal(byte[] bytes, int at) {
        return (long) LONG.get(bytes, at + ORDINAL_AT);
    }

    static boolean haveSameKey(byte[] one, int oneAt, byte[] other, int otherAt) {
        return Arrays.equals(
                one,
                oneAt + HEADER_BYTES,
                oneAt + size(one, oneAt),
                other,
                otherAt + HEADER_BYTES,
                otherAt + size(other, otherAt));
    }

    /** Only spreads keys; it never tells them apart. A secret seed keeps clients from choosing keys that crowd. */
    static long hashOfKey(byte[] bytes, int at, long seed) {
        int end = at + size(bytes, at);
        long hash = seed + (end - at);
        int position = at + HEADER_BYTES;
        for (; position + Long.BYTES <= end; position += Long.BYTES) {
            hash = mix(hash ^ (long) LONG.get(bytes, position), seed);
        }
        // The last eight bytes of the entry always exist; those before the key's tail are shifted out.
        long tail =
                position == end ? 0 : (long) LONG.get(bytes, end - Long.BYTES) >>> (8 * (position + Long.BYTES - end));
        return mix(mix(hash ^ tail, seed), seed);
    }

    private static long mix(long value, long seed) {
        long factor = 0x9E3779B97F4A7C15L ^ (seed << 1);
        return (value * factor) ^ Math.multiplyHigh(value, factor);
    }
}
