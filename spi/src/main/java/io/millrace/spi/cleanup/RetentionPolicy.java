package io.millrace.spi.cleanup;

import java.util.List;

/**
 * Decides how many of a partition's oldest segments go. Called by one thread at a time, and must not block. Throwing
 * stops all cleanup of the topic until its settings change or the node restarts, and deletes nothing.
 */
public interface RetentionPolicy {
    /**
     * Called when a partition's settings or set of segments change, when its last segment gets a first record, and
     * whenever the previous answer asked for it. Otherwise a partition costs nothing.
     *
     * @param segments oldest first; never empty. The last is still growing, and may be empty.
     */
    Decision review(List<Segment> segments, long nowMillis);

    /**
     * A run of records that can go only as a whole.
     *
     * @param endOffset the offset after its last record
     * @param newestMillis its highest timestamp or, if its records have none, the time of its last append
     */
    record Segment(long baseOffset, long endOffset, long sizeBytes, long newestMillis, long lastAppendMillis) {}

    /**
     * What goes now, and when to ask again.
     *
     * @param expiredSegments how many to delete, from the oldest on
     * @param reviewAtMillis ask again at this time
     * @param reviewAfterBytes ask again once this much more has been appended
     */
    record Decision(int expiredSegments, long reviewAtMillis, long reviewAfterBytes) {
        public static final long NEVER = Long.MAX_VALUE;
        public static final Decision KEEP_ALL = new Decision(0, NEVER, NEVER);
    }
}
