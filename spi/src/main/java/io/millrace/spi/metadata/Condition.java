package io.millrace.spi.metadata;

/**
 * Holds if a key was last put at exactly this revision and still exists.
 *
 * @param revision or {@link #ABSENT}, which holds if the key does not exist
 */
public record Condition(String key, long revision) {
    public static final long ABSENT = 0;

    /** @throws IllegalArgumentException if the key breaks the rules of {@link MetadataStore} */
    public Condition {
        Contents.checkKey(key);
    }

    public static Condition absent(String key) {
        return new Condition(key, ABSENT);
    }

    /** What this counts toward {@link Transaction#MAX_BYTES}. */
    public int sizeBytes() {
        return Transaction.OVERHEAD_BYTES + key.length();
    }
}
