package io.millrace.consumer.batch;

import io.millrace.consumer.error.CorruptRecordException;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.record.BatchView;
import io.millrace.protocol.record.RecordCursor;
import io.millrace.spi.record.TimestampType;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Shows a visitor the records that the application should see: not those before its position, not transaction markers
 * and not aborted ones. It keeps its place in a batch between calls. Owned by the thread that polls.
 */
public final class BatchReader {
    private static final int MARKER_TYPE_AT = 2;
    private static final short ABORT_MARKER = 0;

    private final BatchView batch = new BatchView();
    private final RecordCursor cursor;
    private final RecordView view;
    private final boolean checksChecksums;

    /** Whose first remaining batch the cursor is in. */
    private @Nullable Batches open;

    private long nextOffset;
    private int epoch;

    public BatchReader(int maxInflatedBytes, boolean checksChecksums) {
        cursor = new RecordCursor(maxInflatedBytes);
        view = new RecordView(cursor);
        this.checksChecksums = checksChecksums;
    }

    /**
     * Visits records from an offset on, and returns how many. If the visitor throws, its record counts as unread.
     *
     * @throws CorruptRecordException after the records before the damage were visited
     */
    public int read(Batches source, long fromOffset, int maxRecords, Consumer<? super RecordView> visitor) {
        nextOffset = fromOffset;
        boolean isInBatch = source.equals(open) && isSame(source.bytes, batch.buffer()) && fromOffset > cursor.offset();
        open = null;
        int count = 0;
        try {
            while (source.remainingBytes() > 0) {
                if (isInBatch || enter(source)) {
                    open = source; // Also if the visitor throws, or each step over a record would cost a batch.
                    count += visit(maxRecords - count, visitor);
                    if (count == maxRecords) {
                        break;
                    }
                    open = null;
                }
                isInBatch = false;
                reach(batch.lastOffset() + 1); // Compaction may have removed the last records, or all.
                source.start += batch.sizeInBytes();
            }
        } catch (ApiException damage) {
            open = null;
            long resumeOffset = Math.max(nextOffset, batch.lastOffset()) + 1;
            throw new CorruptRecordException(source.partition, nextOffset, resumeOffset, damage);
        }
        return count;
    }

    /** How far the last read came, whether it returned or threw. */
    public long nextOffset() {
        return nextOffset;
    }

    /** Of the batch before {@link #nextOffset}, if the last read moved at all. */
    public int epoch() {
        return epoch;
    }

    private int visit(int maxRecords, Consumer<? super RecordView> visitor) {
        int count = 0;
        int batchEpoch = batch.leaderEpoch();
        while (count < maxRecords && cursor.next()) {
            long offset = cursor.offset();
            if (offset >= nextOffset) {
                visitor.accept(view);
                nextOffset = offset + 1;
                epoch = batchEpoch;
                count++;
            }
        }
        return count;
    }

    /** Returns whether the batch may hold records to visit. */
    private boolean enter(Batches source) {
        batch.wrap(source.bytes, source.start);
        boolean isBehind = batch.baseOffset() < nextOffset && batch.lastOffset() < nextOffset;
        if (batch.magic() != BatchView.MAGIC) {
            throw damage("The batch has the format %d, and only 2 can be read.".formatted(batch.magic()));
        }
        if (batch.sizeInBytes() < BatchView.HEADER_BYTES) {
            throw damage("The batch states an impossible size.");
        }
        if (checksChecksums && !isBehind && !batch.hasValidChecksum()) {
            throw damage("The batch's checksum is wrong.");
        }
        AbortedRanges aborted = source.aborted;
        if (batch.isControl()) {
            if (aborted != null && isAbortMarker()) {
                aborted.onAbortMarker(batch.producerId(), batch.lastOffset());
            }
            return false;
        }
        boolean isAborted =
                aborted != null && batch.isTransactional() && aborted.covers(batch.producerId(), batch.lastOffset());
        if (isBehind || isAborted) {
            return false;
        }
        cursor.wrap(batch);
        TimestampType type = batch.hasLogAppendTime() ? TimestampType.LOG_APPEND_TIME : TimestampType.CREATE_TIME;
        view.enterBatch(source.partition, type, batch.leaderEpoch());
        return true;
    }

    private boolean isAbortMarker() {
        ByteBuffer key = cursor.wrap(batch).next() ? cursor.key() : null;
        return key != null
                && key.remaining() >= MARKER_TYPE_AT + Short.BYTES
                && key.getShort(key.position() + MARKER_TYPE_AT) == ABORT_MARKER;
    }

    private void reach(long offset) {
        if (offset > nextOffset) {
            nextOffset = offset;
            epoch = batch.leaderEpoch();
        }
    }

    @SuppressWarnings("ReferenceEquality") // Buffers are equal by their contents.
    private static boolean isSame(ByteBuffer one, ByteBuffer other) {
        return one == other;
    }

    private static ApiException damage(String cause) {
        return new ApiException(ErrorCode.CORRUPT_MESSAGE, cause);
    }
}
