package io.millrace.broker.cleanup.compaction;

import io.millrace.broker.log.Log;
import io.millrace.broker.log.segment.Segment;
import io.millrace.spi.cleanup.CompactionPolicy;
import java.util.List;

/**
 * One compaction that is due.
 *
 * @param segments the log's first ones, all committed and closed to appends
 * @param dropTombstonesBelow tombstones before this offset have served their time
 * @param maxSegmentBytes small segments are merged up to this size
 * @param maxMergedSpanMillis and only if their records are this close in time
 */
public record CompactionJob(
        Log log,
        List<Segment> segments,
        CompactionPolicy policy,
        long dropTombstonesBelow,
        int maxSegmentBytes,
        long maxMergedSpanMillis) {

    long endOffset() {
        return segments.get(segments.size() - 1).endOffset();
    }
}
