package io.millrace.broker.log;

import io.millrace.broker.log.segment.Segment;

/** When a log begins a new segment. */
public record RollPolicy(int maxBytes, long maxAgeMillis) {
    boolean isDue(Segment active, int batchBytes, long nowMillis) {
        return active.size() > 0
                && (batchBytes > maxBytes - active.size() || nowMillis - active.firstAppendMillis() > maxAgeMillis);
    }
}
