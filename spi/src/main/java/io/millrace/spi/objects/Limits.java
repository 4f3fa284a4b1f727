package io.millrace.spi.objects;

import io.millrace.spi.extension.PluginSettings;
import io.millrace.spi.serializer.SerializationException;
import java.util.Map;

/**
 * Bounds on one value, for writing and for reading.
 *
 * @param maxDepth how many objects, arrays and collections may lie within one another
 */
public record Limits(int maxBytes, int maxDepth) {
    private static final int MOST_BYTES = 1 << 30;
    private static final int MOST_DEPTH = 500; // Fits the default stack of a thread with room to spare.

    public static final Limits DEFAULT = new Limits(16 << 20, 100);
    static final Map<String, String> DEFAULT_SETTINGS =
            Map.of("max.bytes", Integer.toString(DEFAULT.maxBytes), "max.depth", Integer.toString(DEFAULT.maxDepth));

    public Limits {
        if (maxBytes < 1 || maxBytes > MOST_BYTES || maxDepth < 1 || maxDepth > MOST_DEPTH) {
            throw new IllegalArgumentException(
                    "The limits cannot be %s bytes and a depth of %s. Use 1 to %s, and 1 to %s."
                            .formatted(maxBytes, maxDepth, MOST_BYTES, MOST_DEPTH));
        }
    }

    static Limits read(PluginSettings settings) {
        return new Limits(
                (int) settings.bytes("max.bytes", 1, MOST_BYTES), settings.integer("max.depth", 1, MOST_DEPTH));
    }

    public void checkSize(long bytes) {
        if (bytes > maxBytes) {
            throw new SerializationException("it takes " + bytes + " bytes or more, and the limit is " + maxBytes
                    + ". Use smaller values, or raise the setting max.bytes.");
        }
    }

    public void checkDepth(int depth) {
        if (depth > maxDepth) {
            throw new SerializationException("its nesting depth exceeds the limit of " + maxDepth
                    + ". Remove any cycle, or raise the setting max.depth.");
        }
    }
}
