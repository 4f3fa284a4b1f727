package io.millrace.testkit;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;

/** Damages bytes in the ways that trouble a parser. Used by one thread. */
final class Mutations {
    // The largest int as a fixed-width number, as Hessian writes it and as a varint; and -1 as a varint.
    private static final byte[][] HUGE_LENGTHS = {
        {0x7f, -1, -1, -1}, {'I', 0x7f, -1, -1, -1}, {-1, -1, -1, -1, 0x07}, {-1, -1, -1, -1, 0x0f}
    };

    private final Random random;

    Mutations(long seed) {
        random = new Random(seed);
    }

    byte[] of(byte[] original) {
        byte[] bytes = original;
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            bytes = mutateOnce(bytes);
        }
        return bytes;
    }

    private byte[] mutateOnce(byte[] bytes) {
        int at = random.nextInt(bytes.length + 1);
        int span = random.nextInt(Math.min(32, bytes.length - at) + 1);
        return switch (random.nextInt(7)) {
            case 0 -> Arrays.copyOf(bytes, at);
            case 1 -> splice(bytes, at, span, new byte[0]);
            case 2 -> splice(bytes, at, Math.min(1, span), HUGE_LENGTHS[random.nextInt(HUGE_LENGTHS.length)]);
            case 3 -> splice(bytes, random.nextInt(bytes.length + 1), 0, Arrays.copyOfRange(bytes, at, at + span));
            case 4 ->
                span == 0 ? bytes : splice(bytes, at, 1, new byte[] {(byte) (bytes[at] ^ (1 << random.nextInt(8)))});
            default -> splice(bytes, at, Math.min(1, span), new byte[] {(byte) random.nextInt()});
        };
    }

    private static byte[] splice(byte[] bytes, int at, int removed, byte[] inserted) {
        return ByteBuffer.allocate(bytes.length - removed + inserted.length)
                .put(bytes, 0, at)
                .put(inserted)
                .put(bytes, at + removed, bytes.length - at - removed)
                .array();
    }
}
