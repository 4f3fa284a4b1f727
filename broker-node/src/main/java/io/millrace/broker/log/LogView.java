package io.millrace.broker.log;

import io.millrace.broker.log.segment.Segment;
import io.millrace.broker.log.segment.Slice;
import io.millrace.broker.log.segment.TimedOffset;
import io.millrace.protocol.record.BatchView;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A log's start and segments at one moment, for reading without a lock. Only the last segment still grows. A limit is
 * an exclusive offset at which a batch begins, such as the high watermark.
 */
public record LogView(long startOffset, List<Segment> segments) {
    public Segment active() {
        return segments.get(segments.size() - 1);
    }

    public long endOffset() {
        return active().endOffset();
    }

    public long sizeInBytes() {
        return segments.stream().mapToLong(Segment::size).sum();
    }

    /** Whether {@link #read} at this offset is quick enough for an event loop. */
    public boolean isWarm(long offset) {
        return segmentOf(offset).isWarm(offset);
    }

    /**
     * The batches from the one that holds an offset, which must lie between the start and the limit. Records that are
     * not warm have been on the disk, so their checksums are checked.
     *
     * @param atLeastOne whether the first batch may exceed {@code maxBytes}
     */
    public Slice read(long offset, long limit, int maxBytes, boolean atLeastOne) throws IOException {
        Segment segment = segmentOf(offset);
        return segment.reader().slice(offset, limit, maxBytes, atLeastOne, !segment.isWarm(offset));
    }

    /** The record of lowest offset whose timestamp is at least this one. Not for event loops. */
    public @Nullable TimedOffset firstAtOrAfter(long timestamp, long limit) throws IOException {
        for (Segment segment : segments) {
            TimedOffset found = segment.reader().firstAtOrAfter(timestamp, startOffset, limit);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    /** The first record with the highest timestamp. Not for event loops. */
    public @Nullable TimedOffset latestByTimestamp(long limit) throws IOException {
        long highest = BatchView.NO_TIMESTAMP;
        for (Segment segment : segments) {
            if (segment.baseOffset() < limit) {
                highest = Math.max(highest, segment.reader().maxTimestamp(startOffset, limit));
            }
        }
        return highest == BatchView.NO_TIMESTAMP ? null : firstAtOrAfter(highest, limit);
    }

    int indexOf(long offset) {
        int low = 0;
        int high = segments.size() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (segments.get(middle).baseOffset() <= offset) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    private Segment segmentOf(long offset) {
        return segments.get(indexOf(offset));
    }
}
