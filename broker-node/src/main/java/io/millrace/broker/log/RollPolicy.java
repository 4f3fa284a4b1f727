package io.millrace.broker.log;

import io.millrace.broker.log.segment.Segment;
import io.millrace.protocol.record.BatchView;

/** When a log begins a new segment. */
public record RollPolicy(int maxBytes, long maxAgeMillis) {
    /** Age counts by the clock and also by timestamps, so that retention can tell apart the days of a backfill. */
    boolean isDue(Segment active, BatchView batch, long nowMillis) {
        return active.size() > 0
                && (batch.sizeInBytes() > maxBytes - active.size()
                        || nowMillis - active.firstAppendMillis() > maxAgeMillis
                        || (active.firstTimestamp() >= 0
                                && batch.maxTimestamp() - active.firstTimestamp() > maxAgeMillis));
    }
}
