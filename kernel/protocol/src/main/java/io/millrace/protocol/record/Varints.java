package io.millrace.protocol.record;

/** Writes the zig-zag numbers inside records. */
public final class Varints {
    public static final int MAX_INT_BYTES = 5;
    public static final int MAX_LONG_BYTES = 10;

    private Varints() {}

    public static int size(long value) {
        return (Long.SIZE + 6 - Long.numberOfLeadingZeros(zigZag(value) | 1)) / 7;
    }

    /** Returns the index after the number. */
    public static int write(byte[] out, int index, long value) {
        int at = index;
        long rest = zigZag(value);
        while ((rest & ~0x7fL) != 0) {
            out[at++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        out[at] = (byte) rest;
        return at + 1;
    }

    private static long zigZag(long value) {
        return (value << 1) ^ (value >> 63);
    }
}
