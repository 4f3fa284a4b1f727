package io.millrace.producer;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Spreads records that have no partition of their own. It moves on after so many bytes, not when a batch closes, or a
 * slow broker, whose batches stay open longest, would get the most. Thread-safe.
 */
final class StickyChoice {
    private static final int RUN_BYTES = 16 << 10;
    private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

    private final AtomicLong bytes;

    StickyChoice(long seed) {
        bytes = new AtomicLong(seed);
    }

    /** An index below the count. */
    int next(long recordBytes, int count) {
        long run = bytes.getAndAdd(recordBytes) / RUN_BYTES;
        // Such multiples spread evenly, whatever the stride at which large records skip runs.
        return (int) ((((run * GOLDEN_RATIO) >>> 32) * count) >>> 32);
    }
}
