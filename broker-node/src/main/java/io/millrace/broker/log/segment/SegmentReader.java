package io.millrace.broker.log.segment;

import io.millrace.protocol.record.BatchView;
import io.millrace.protocol.record.RecordCursor;
import io.netty.buffer.ByteBufAllocator;
import java.io.IOException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds things in a segment as it was at one moment. Limits are exclusive offsets at which a batch begins. */
public final class SegmentReader {
    private static final int SEEK_READ_AHEAD_BYTES = SegmentIndex.INTERVAL_BYTES + BatchView.HEADER_BYTES;
    private static final int SCAN_READ_AHEAD_BYTES = 256 << 10;

    /** From this size on, a slice ends at an index slot rather than paying a read to fill its last few bytes. */
    private static final int ROUGH_CUT_BYTES = 16 * SegmentIndex.INTERVAL_BYTES;

    private final SegmentFile file;
    private final SegmentIndex index;
    private final ByteBufAllocator allocator;
    private final Landmark start;
    private final Landmark end;

    SegmentReader(SegmentFile file, SegmentIndex index, ByteBufAllocator allocator, Landmark start, Landmark end) {
        this.file = file;
        this.index = index;
        this.allocator = allocator;
        this.start = start;
        this.end = end;
    }

    /**
     * The batches from the one that holds an offset, as far as the limits and this segment go.
     *
     * @param atLeastOne whether the first batch may exceed {@code maxBytes}
     * @param verify whether to read the bytes and check them, which also brings them into the page cache. The slice
     *     then ends before any damage.
     */
    public Slice slice(long offset, long limit, int maxBytes, boolean atLeastOne, boolean verify) throws IOException {
        Landmark from = locate(offset);
        long maxPosition = (long) from.position() + maxBytes;
        if (verify) {
            return new Slice(file, from, verify(from, limit, maxPosition, atLeastOne));
        }
        Predicate<Landmark> fits = place -> place.offset() <= limit && place.position() <= maxPosition;
        Landmark to = fits.test(end) ? end : index.last(place -> place.position() < end.position() && fits.test(place));
        if (to.position() < from.position()) {
            to = from;
        }
        if (to.offset() < limit && to.position() - from.position() < ROUGH_CUT_BYTES) {
            to = walkWhile(to, fits);
        }
        if (to.equals(from) && atLeastOne) {
            to = walkWhile(from, place -> place.offset() <= limit, 1);
        }
        return new Slice(file, from, to);
    }

    private Landmark verify(Landmark from, long limit, long maxPosition, boolean atLeastOne) throws IOException {
        int readAhead = (int) Math.min(SCAN_READ_AHEAD_BYTES, maxPosition - from.position());
        try (var batches = new BatchScanner(file, allocator, from, end, readAhead)) {
            try {
                while (batches.advance() && batches.at().offset() < limit) {
                    if (batches.next().position() > maxPosition
                            && !(atLeastOne && batches.at().equals(from))) {
                        break;
                    }
                    batches.whole();
                }
            } catch (CorruptLogException damage) {
                if (batches.at().equals(from)) {
                    throw damage;
                }
            }
            return batches.at();
        }
    }

    /** The first record in a range of offsets whose timestamp is at least this one. */
    public @Nullable TimedOffset firstAtOrAfter(long timestamp, long fromOffset, long limit) throws IOException {
        if (end.maxTimestampBefore() < timestamp) {
            return null;
        }
        Landmark from = index.last(place -> place.maxTimestampBefore() < timestamp || place.offset() <= fromOffset);
        try (var batches = new BatchScanner(file, allocator, from, end, SEEK_READ_AHEAD_BYTES)) {
            while (batches.advance() && batches.at().offset() < limit) {
                if (batches.header().maxTimestamp() >= timestamp) {
                    for (RecordCursor records = recordsOf(batches.whole()); records.next(); ) {
                        if (records.offset() >= fromOffset && records.timestamp() >= timestamp) {
                            return new TimedOffset(records.offset(), records.timestamp());
                        }
                    }
                }
            }
            return null;
        }
    }

    /** The highest timestamp in a range of offsets. */
    public long maxTimestamp(long fromOffset, long limit) throws IOException {
        long highest = locate(limit).maxTimestampBefore();
        if (fromOffset <= start.offset()) {
            return highest;
        }
        Landmark from = locate(fromOffset);
        if (from.offset() == fromOffset && from.maxTimestampBefore() < highest) {
            return highest;
        }
        // The record with that timestamp may have been deleted.
        highest = BatchView.NO_TIMESTAMP;
        try (var batches = new BatchScanner(file, allocator, from, end, SCAN_READ_AHEAD_BYTES)) {
            while (batches.advance() && batches.at().offset() < limit) {
                if (batches.at().offset() >= fromOffset) {
                    highest = Math.max(highest, batches.header().maxTimestamp());
                    continue;
                }
                for (RecordCursor records = recordsOf(batches.whole()); records.next(); ) {
                    if (records.offset() >= fromOffset) {
                        highest = Math.max(highest, records.timestamp());
                    }
                }
            }
        }
        return highest;
    }

    /** Stored batches passed the limit on inflated size that applied when they were written. */
    private static RecordCursor recordsOf(BatchView batch) {
        return new RecordCursor(Integer.MAX_VALUE).wrap(batch);
    }

    /** Where the batch that holds this offset begins. */
    private Landmark locate(long offset) throws IOException {
        if (offset >= end.offset()) {
            return end;
        }
        Predicate<Landmark> notPast = place -> place.offset() <= offset;
        Landmark near = index.last(notPast);
        return near.offset() == offset ? near : walkWhile(near, notPast);
    }

    private Landmark walkWhile(Landmark from, Predicate<Landmark> condition) throws IOException {
        return walkWhile(from, condition, Integer.MAX_VALUE);
    }

    /** Steps over batches as long as the place after them meets the condition. */
    private Landmark walkWhile(Landmark from, Predicate<Landmark> condition, int maxSteps) throws IOException {
        if (from.position() >= end.position()) {
            return end;
        }
        Landmark reached = from;
        try (var batches = new BatchScanner(file, allocator, from, end, SEEK_READ_AHEAD_BYTES)) {
            for (int steps = 0; steps < maxSteps && batches.advance() && condition.test(batches.next()); steps++) {
                reached = batches.next();
            }
        }
        return reached;
    }
}
