package io.millrace.consumer.batch;

import io.millrace.protocol.message.FetchResponse.AbortedTransaction;
import io.millrace.protocol.record.BatchView;
import io.millrace.spi.record.TopicPartition;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one response holds for one partition, without the last batch if that is cut off. Made on the I/O thread, and
 * from then on owned by the thread that polls.
 */
public final class Batches {
    final TopicPartition partition;
    final @Nullable AbortedRanges aborted;
    ByteBuffer bytes;
    /** Of the first batch that has not been read to its end. */
    int start;

    private int end;
    private long nextOffset = -1;
    private int lastEpoch = BatchView.NO_LEADER_EPOCH;

    /** @param bytes from index 0 to the limit */
    public Batches(TopicPartition partition, ByteBuffer bytes, @Nullable List<AbortedTransaction> transactions) {
        this.partition = partition;
        this.bytes = bytes;
        aborted = transactions == null || transactions.isEmpty() ? null : new AbortedRanges(transactions);
        BatchView batch = new BatchView();
        while (bytes.limit() - end >= BatchView.HEADER_BYTES) {
            int size = batch.wrap(bytes, end).sizeInBytes();
            if (size < BatchView.HEADER_BYTES) {
                end = bytes.limit(); // The reader reports it, once it has delivered what comes before.
            } else if (size <= bytes.limit() - end) {
                nextOffset = batch.lastOffset() + 1;
                lastEpoch = batch.leaderEpoch();
                end += size;
            } else {
                break;
            }
        }
    }

    /** Where the next fetch starts. */
    public long nextOffset() {
        return nextOffset;
    }

    public int lastEpoch() {
        return lastEpoch;
    }

    public int remainingBytes() {
        return end - start;
    }

    /** Copies what remains, so that the response's buffer can be reused. */
    public void moveToHeap() {
        bytes = ByteBuffer.allocate(remainingBytes()).put(0, bytes, start, remainingBytes());
        start = 0;
        end = bytes.limit();
    }
}
