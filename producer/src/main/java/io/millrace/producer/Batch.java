package io.millrace.producer;

import static java.util.Objects.requireNonNull;

import io.millrace.client.error.MillraceException;
import io.millrace.protocol.record.BatchView;
import io.millrace.protocol.record.Compression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Records for one partition that are sent and completed together. Guarded by its queue's lock while it is open, and
 * owned by the I/O thread once that has taken it. In between, the thread that filled it may compress it, under the
 * batch's own lock.
 */
final class Batch {
    private final PagedBytes bytes;
    private final Outcome outcome;
    private final long createdNanos;
    private final long baseTimestamp;
    private long maxTimestamp;
    private int recordCount;
    private final Listeners listeners = new Listeners();

    private volatile boolean beingCompressed;
    private @Nullable Compression compression;
    private int plainBytes;

    /** The pooled pages of the batch that this was split from, which keep counting against the budget. */
    private @Nullable PagedBytes inherited;

    Batch(PagedBytes bytes, Outcome outcome, long createdNanos, long baseTimestamp) {
        this.bytes = bytes;
        this.outcome = outcome;
        this.createdNanos = createdNanos;
        this.baseTimestamp = baseTimestamp;
    }

    PagedBytes bytes() {
        return bytes;
    }

    Outcome outcome() {
        return outcome;
    }

    long createdNanos() {
        return createdNanos;
    }

    int recordCount() {
        return recordCount;
    }

    /** Its size before compression. */
    int plainBytes() {
        return Math.max(plainBytes, bytes.sizeInBytes());
    }

    /** Fits a record to the next place, and returns its size there. */
    int place(Draft record) {
        return record.place(record.timestamp() - baseTimestamp, recordCount);
    }

    /** Adds the record that was just placed, and for which the pages are claimed. */
    Receipt add(Draft record, @Nullable Callback callback, boolean hasListener) {
        Receipt receipt = new Receipt(outcome, recordCount, record);
        record.addTo(bytes);
        recordCount++;
        maxTimestamp = Math.max(maxTimestamp, record.timestamp());
        if (hasListener) {
            listeners.add(receipt, callback);
        }
        return receipt;
    }

    /** Tells the I/O thread to leave it alone until {@link #compress} has run. */
    void reserveForCompression() {
        beingCompressed = true;
    }

    boolean isBeingCompressed() {
        return beingCompressed;
    }

    /** Does nothing the second time. */
    synchronized void compress(Compressors compressors) {
        try {
            if (compression == null && !bytes.isReleased()) {
                plainBytes = bytes.sizeInBytes();
                compression = compressors.isOn() ? compressors.compress(bytes) : Compression.NONE;
            }
        } finally {
            beingCompressed = false;
        }
    }

    /** Writes the header, after {@link #compress} and before each attempt. */
    void seal(Stamp stamp) {
        new BatchView()
                .wrap(bytes.header(), 0)
                .begin(recordCount, baseTimestamp, stamp.producerId(), stamp.epoch(), stamp.sequence())
                .sealScattered(bytes.sizeInBytes(), requireNonNull(compression), maxTimestamp, bytes::addTo);
    }

    /** Replaces a sealed batch of several records by two on the heap, so that the I/O thread never waits for memory. */
    List<Batch> split(PagePool pool) {
        List<BatchView> encoded = BatchSplitter.halves(bytes);
        List<Outcome> outcomes = outcome.split(encoded.get(0).recordCount());
        Batch first = half(pool, encoded.get(0), outcomes.get(0));
        Batch second = half(pool, encoded.get(1), outcomes.get(1));
        second.inherited = inherited != null ? inherited : bytes;
        listeners.forEach((receipt, callback) ->
                (receipt.index < second.outcome.firstIndex() ? first : second).listeners.add(receipt, callback));
        return List.of(first, second);
    }

    /** Only when no socket is sending it. */
    synchronized void releaseMemory() {
        bytes.release();
        if (inherited != null) {
            inherited.release();
        }
    }

    /** Runs the callbacks and then releases the futures, once the outcome is settled. */
    void complete(Notifier notifier) {
        MillraceException error = outcome.error();
        listeners.forEach((receipt, callback) -> notifier.tell(receipt, error, callback));
        outcome.release();
    }

    private Batch half(PagePool pool, BatchView encoded, Outcome ofHalf) {
        Batch half = new Batch(new PagedBytes(pool, encoded.buffer()), ofHalf, createdNanos, encoded.baseTimestamp());
        half.maxTimestamp = encoded.maxTimestamp();
        half.recordCount = encoded.recordCount();
        half.compression = encoded.compression();
        half.plainBytes = plainBytes / 2;
        return half;
    }
}
