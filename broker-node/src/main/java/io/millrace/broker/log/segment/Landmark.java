package io.millrace.broker.log.segment;

import io.millrace.protocol.record.BatchView;

/**
 * A place in a segment where a batch begins, or where the next one will.
 *
 * @param offset where the batch before it ended. After compaction, the next may begin higher.
 * @param maxTimestampBefore the highest timestamp in the segment before this place
 */
public record Landmark(long offset, int position, long maxTimestampBefore) {
    static Landmark startOf(long baseOffset) {
        return new Landmark(baseOffset, 0, BatchView.NO_TIMESTAMP);
    }

    /** The place after the batch that begins here. */
    Landmark after(BatchView batch) {
        return new Landmark(
                batch.lastOffset() + 1,
                position + batch.sizeInBytes(),
                Math.max(maxTimestampBefore, batch.maxTimestamp()));
    }
}
