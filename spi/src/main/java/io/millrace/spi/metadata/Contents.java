package io.millrace.spi.metadata;

import java.nio.ByteBuffer;

/** The rules for keys and values. */
final class Contents {
    private Contents() {}

    /** Keys are so plain that any store can use them, unescaped, as paths. */
    static void checkKey(String key) {
        boolean valid = key.length() <= Write.MAX_KEY_LENGTH;
        char previous = '/';
        for (int i = 0; valid && i < key.length(); i++) {
            char next = key.charAt(i);
            valid = next == '/' ? previous != '/' : isPlain(next);
            previous = next;
        }
        if (!valid || previous == '/') {
            throw new IllegalArgumentException(
                    "'%s' is no key. Use at most %d characters: runs of a-z, 0-9 and '-', joined by single slashes."
                            .formatted(key, Write.MAX_KEY_LENGTH));
        }
    }

    private static boolean isPlain(char character) {
        return (character >= 'a' && character <= 'z') || (character >= '0' && character <= '9') || character == '-';
    }

    static ByteBuffer copyOf(ByteBuffer value) {
        return ByteBuffer.allocate(value.remaining())
                .put(value.duplicate())
                .flip()
                .asReadOnlyBuffer();
    }
}
