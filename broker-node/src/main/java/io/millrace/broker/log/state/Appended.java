package io.millrace.broker.log.state;

import io.millrace.protocol.record.BatchView;

/**
 * Where a batch was put.
 *
 * @param endOffset the offset after its last record
 * @param logAppendTime the time that the broker stamped on it, or -1 if it keeps the producer's
 */
public record Appended(long baseOffset, long endOffset, long logAppendTime) {
    public static Appended of(BatchView batch) {
        return new Appended(
                batch.baseOffset(),
                batch.lastOffset() + 1,
                batch.hasLogAppendTime() ? batch.maxTimestamp() : BatchView.NO_TIMESTAMP);
    }
}
