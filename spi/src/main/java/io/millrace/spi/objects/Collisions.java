package io.millrace.spi.objects;

import io.millrace.spi.serializer.SerializationException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;

/** Refuses keys that would make a hash table take quadratic time to fill. */
final class Collisions {
    private static final int MOST_WITH_ONE_HASH = 256;

    // A table orders colliding keys of any one of these classes, and stays quick.
    private static final Set<Class<?>> ORDERED = Set.of(String.class, Integer.class, Long.class, UUID.class);

    private Collisions() {}

    /** @param stride 1 for the contents of a set, 2 for those of a map */
    static List<Object> check(List<Object> contents, int stride) {
        int keys = contents.size() / stride;
        if (keys > MOST_WITH_ONE_HASH && !areOrdered(contents, stride)) {
            int[] hashes = new int[keys];
            Arrays.setAll(hashes, i -> Objects.hashCode(contents.get(i * stride)));
            Arrays.sort(hashes);
            for (int i = MOST_WITH_ONE_HASH; i < keys; i++) {
                if (hashes[i] == hashes[i - MOST_WITH_ONE_HASH]) {
                    throw new SerializationException("a set or map has more than " + MOST_WITH_ONE_HASH
                            + " keys with one hash code. Use a list, or keys with a better hashCode method.");
                }
            }
        }
        return contents;
    }

    private static boolean areOrdered(List<Object> contents, int stride) {
        Object first = contents.get(0);
        boolean areOrdered = first != null && ORDERED.contains(first.getClass());
        for (int i = stride; areOrdered && i < contents.size(); i += stride) {
            areOrdered = first.getClass().isInstance(contents.get(i));
        }
        return areOrdered;
    }
}
