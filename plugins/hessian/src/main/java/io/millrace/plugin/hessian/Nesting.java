package io.millrace.plugin.hessian;

import io.millrace.spi.objects.Limits;
import io.millrace.spi.serializer.SerializationException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps account of one value's depth and of its back references. A reference counts as all that it stands for, or a few
 * bytes could make a value that takes for ever to hash or print. Used by one thread at a time.
 */
final class Nesting {
    private static final int MAX_GROWTH_BY_REFERENCES = 1024;

    /** A list, map or object: begun, and perhaps finished. */
    static final class Part {
        private final long weightBefore;
        private final int deepestBefore;
        private @Nullable Object value;
        private long weight;
        private int height;

        private Part(long weightBefore, int deepestBefore) {
            this.weightBefore = weightBefore;
            this.deepestBefore = deepestBefore;
        }
    }

    private final List<Part> parts = new ArrayList<>();
    private final Limits limits;
    private long maxWeight;
    private long weight;
    private int depth;
    private int deepest;

    Nesting(Limits limits) {
        this.limits = limits;
    }

    void restart(int valueBytes) {
        parts.clear();
        maxWeight = Math.min(limits.maxBytes(), (long) valueBytes * MAX_GROWTH_BY_REFERENCES);
        weight = 0;
        deepest = 0;
    }

    Part begin() {
        limits.checkDepth(++depth);
        var part = new Part(weight, deepest);
        deepest = depth;
        parts.add(part);
        return part;
    }

    /** Counts something that was read as about the least number of bytes that it can take. */
    void count(@Nullable Object value) {
        weight +=
                value instanceof String text ? text.length() + 1 : value instanceof byte[] bytes ? bytes.length + 1 : 1;
    }

    /** @param value null if it was stepped over */
    @Nullable
    Object finish(Part part, @Nullable Object value) {
        depth--;
        part.value = value;
        part.weight = weight - part.weightBefore;
        part.height = deepest - depth;
        deepest = Math.max(deepest, part.deepestBefore);
        return value;
    }

    Object follow(int reference) {
        Part part = parts.get(reference);
        if (part.value == null) {
            throw new SerializationException(
                    "it refers to a part of itself that is unfinished or was skipped. Remove any cycle.");
        }
        limits.checkDepth(depth + part.height);
        deepest = Math.max(deepest, depth + part.height);
        weight += part.weight;
        if (weight > maxWeight) {
            throw new SerializationException(
                    "its back references make it larger than " + maxWeight + " bytes. Write it without them.");
        }
        return part.value;
    }
}
