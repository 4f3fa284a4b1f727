package io.millrace.plugin.partitioners;

import java.nio.ByteBuffer;

/** The 32-bit MurmurHash2, with Kafka's seed. */
final class Murmur2 {
    private static final int SEED = 0x9747b28c;
    private static final int MULTIPLIER = 0x5bd1e995;

    private Murmur2() {}

    /** Hashes what remains in a big-endian buffer. */
    static int hash(ByteBuffer key) {
        int end = key.limit();
        int at = key.position();
        int hash = SEED ^ (end - at);
        for (; end - at >= Integer.BYTES; at += Integer.BYTES) {
            int word = Integer.reverseBytes(key.getInt(at)) * MULTIPLIER;
            hash = (hash * MULTIPLIER) ^ ((word ^ (word >>> 24)) * MULTIPLIER);
        }
        if (at < end) {
            for (int shift = 0; at < end; at++, shift += Byte.SIZE) {
                hash ^= Byte.toUnsignedInt(key.get(at)) << shift;
            }
            hash *= MULTIPLIER;
        }
        hash = (hash ^ (hash >>> 13)) * MULTIPLIER;
        return hash ^ (hash >>> 15);
    }
}
