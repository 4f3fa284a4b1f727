package io.millrace.spi.cleanup;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Decides which record of each key survives compaction: the one of highest rank and, among equals, the latest. Called
 * by one thread at a time, for every record, before any is removed. Throwing stops all cleanup of the topic until its
 * settings change or the node restarts, and deletes nothing.
 */
public interface CompactionPolicy {
    /** The rank of a record that is always kept, and that replaces no other. */
    long UNRANKED = Long.MIN_VALUE;

    /** The same record must get the same rank every time. */
    long rank(Candidate record);

    /**
     * Whether a record can outrank a later one. If so, a tombstone is dropped only after it has met every record that
     * arrived while it stood, which takes one more compaction.
     */
    default boolean canOutrankLaterRecords() {
        return true;
    }

    /** A record with a key. It and its read-only buffers are valid only during the call that received it. */
    interface Candidate {
        long offset();

        long timestamp();

        ByteBuffer key();

        /** Null in a tombstone. */
        @Nullable
        ByteBuffer value();

        /** The value of the last header of this name; null if there is none, or its value is null. */
        @Nullable
        ByteBuffer lastHeader(String name);
    }
}
