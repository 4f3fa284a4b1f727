package io.millrace.broker.coordinator;

import static io.millrace.broker.cluster.Refusals.refusal;

import io.millrace.broker.log.segment.Slice;
import io.millrace.broker.partition.Partition;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.record.BatchBuilder;
import io.millrace.protocol.record.BatchView;
import io.millrace.protocol.record.RecordCursor;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One partition of a coordinator's topic, in one leader epoch, as records of a state machine. Thread-safe. */
final class ShardLog<R> {
    private static final int READ_BYTES = 1 << 20;
    private static final int MAX_RECORD_FRAMING_BYTES = 24;

    private final Partition partition;
    private final int leaderEpoch;
    private final RecordFormat<R> format;

    ShardLog(Partition partition, RecordFormat<R> format) {
        this.partition = partition;
        this.leaderEpoch = partition.leaderEpoch();
        this.format = format;
    }

    /** Whether this node still leads, and has without a break. */
    boolean isLed() {
        return partition.leads() && partition.leaderEpoch() == leaderEpoch;
    }

    boolean isEmpty() {
        return partition.log().view().endOffset() == 0;
    }

    /** Not so while records of an earlier leader await their commit. */
    boolean isAllCommitted() {
        return partition.highWatermark() >= partition.log().view().endOffset();
    }

    /**
     * Appends one batch, so that a crash leaves all the records or none.
     *
     * @return completes once they are committed, or exceptionally if leadership is lost first
     * @throws ApiException in a coordinator's terms, if nothing was appended
     */
    CompletableFuture<?> append(List<R> records, long wallMillis) {
        int maxBytes = partition.settings().batchRules().maxBatchBytes();
        var builder = new BatchBuilder();
        long bytes = BatchView.HEADER_BYTES;
        for (R record : records) {
            byte[] key = format.key(record);
            byte[] value = format.value(record);
            bytes += key.length + (value == null ? 0 : value.length) + MAX_RECORD_FRAMING_BYTES;
            if (bytes > maxBytes) {
                throw refusal(
                        ErrorCode.RECORD_LIST_TOO_LARGE,
                        "A coordinator stores at most %d bytes in one step.",
                        maxBytes);
            }
            builder.add(wallMillis, key, value);
        }
        try {
            return partition.appendInEpoch(leaderEpoch, new BatchView().wrap(builder.build(), 0), wallMillis);
        } catch (ApiException refusal) {
            throw new ApiException(
                    isLed() ? ErrorCode.COORDINATOR_NOT_AVAILABLE : ErrorCode.NOT_COORDINATOR,
                    String.valueOf(refusal.getMessage()));
        }
    }

    /** Replays the whole log, unless told to give up. Not for event loops. */
    void replayInto(StateMachine<R> machine, BooleanSupplier givenUp) throws IOException {
        long endOffset = partition.log().view().endOffset();
        long offset = partition.log().view().startOffset();
        ByteBuf buffer = Unpooled.buffer();
        var cursor = new RecordCursor(partition.settings().batchRules().maxBatchBytes());
        while (offset < endOffset && !givenUp.getAsBoolean()) {
            // A new view each time, since compaction replaces segments meanwhile.
            Slice slice = partition.log().view().read(offset, endOffset, READ_BYTES, true);
            if (slice.endOffset() <= offset) {
                throw new IOException("The log ends at offset %d instead of %d.".formatted(offset, endOffset));
            }
            slice.copyTo(buffer.clear());
            replayBatches(buffer.nioBuffer(), cursor, machine);
            offset = slice.endOffset();
        }
    }

    private void replayBatches(ByteBuffer bytes, RecordCursor cursor, StateMachine<R> machine) throws IOException {
        var batch = new BatchView();
        for (int at = 0; at < bytes.limit(); at += batch.sizeInBytes()) {
            if (!batch.wrap(bytes, at).hasValidChecksum()) {
                throw new IOException("The batch at offset %d has a wrong checksum.".formatted(batch.baseOffset()));
            }
            cursor.wrap(batch);
            while (cursor.next()) {
                byte[] key = copyOf(cursor.key());
                if (key == null) {
                    throw new IOException("The record at offset %d has no key.".formatted(cursor.offset()));
                }
                machine.replay(format.read(key, copyOf(cursor.value())), 0);
            }
        }
    }

    private static byte @Nullable [] copyOf(@Nullable ByteBuffer field) {
        if (field == null) {
            return null;
        }
        byte[] copy = new byte[field.remaining()];
        field.get(field.position(), copy);
        return copy;
    }
}
