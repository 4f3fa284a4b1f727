package io.millrace.broker.api.admin;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Keeps a small request that repeats itself from drawing a huge answer. */
final class Repeats {
    private Repeats() {}

    /** @param identity a string, since a hash set stays quick on colliding keys only if they are comparable */
    static <T> List<T> dropFrom(List<T> items, Function<T, String> identity) {
        Set<String> seen = new HashSet<>();
        return items.stream().filter(item -> seen.add(identity.apply(item))).toList();
    }
}
