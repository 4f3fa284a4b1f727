package io.millrace.producer;

import io.millrace.spi.record.TopicPartition;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The batches of one partition that have never been sent, oldest first; only the last can be open. Guarded by its own
 * lock, under which no callback or plugin runs.
 */
final class BatchQueue {
    /** Hears, outside the lock, that a batch was begun or has stopped lingering. */
    interface Listener {
        void onChange(boolean ready);
    }

    private final TopicPartition partition;
    private final Shared shared;
    private final Listener listener;
    private final int readyBytes;
    private final long maxOpenMillis;
    private final Deque<Batch> batches = new ArrayDeque<>(2);
    private int maxBatchBytes;
    private @Nullable Batch open;
    private long openedMillis;
    private @Nullable Outcome lastOutcome;

    BatchQueue(TopicPartition partition, Shared shared, Listener listener) {
        this.partition = partition;
        this.shared = shared;
        this.listener = listener;
        readyBytes = shared.settings.batchBytes();
        maxBatchBytes = shared.settings.maxBatchBytes();
        maxOpenMillis = shared.settings.maxOpenMillis();
    }

    /**
     * Never waits for memory.
     *
     * @param accepted whether the producer took the record earlier, so that closing must not refuse it
     * @return null if memory is short
     */
    @Nullable
    Receipt tryAppend(Draft record, @Nullable Callback callback, boolean accepted) {
        Batch filled = null;
        Receipt receipt;
        boolean ready;
        synchronized (this) {
            // Under the lock, so that whoever closes and then looks here has seen the last record.
            if (!accepted) {
                shared.requireOpen();
            }
            Batch batch = open;
            int recordBytes = batch == null ? 0 : batch.place(record);
            boolean begins = batch == null || !takes(batch, recordBytes, record);
            if (batch == null || begins) {
                if (!claim(record, Page.countFor(record.soleBatchBytes()))) {
                    return null;
                }
                filled = batch;
                batch = begin(record);
            } else if (!claim(record, batch.bytes().pagesToAdd(recordBytes))) {
                return null;
            }
            boolean wasReady = batch.bytes().sizeInBytes() >= readyBytes;
            receipt = batch.add(record, callback, shared.notifier.hasListener(callback));
            ready = filled != null || batch.bytes().sizeInBytes() >= readyBytes;
            if (!begins && ready == wasReady) {
                return receipt;
            }
        }
        if (filled != null && shared.compressors.isOn()) {
            filled.compress(shared.compressors);
        }
        listener.onChange(ready);
        return receipt;
    }

    synchronized @Nullable Batch peek() {
        return batches.peek();
    }

    /** Whether the oldest batch has stopped lingering. */
    synchronized boolean hasReadyBatch() {
        return batches.size() > 1 || (open != null && open.bytes().sizeInBytes() >= readyBytes);
    }

    /** Removes the oldest batch, unless it is larger than this or a sending thread is compressing it. */
    synchronized @Nullable Batch pollUpTo(int maxBytes) {
        Batch oldest = batches.peek();
        return oldest == null || oldest.isBeingCompressed() || oldest.bytes().sizeInBytes() > maxBytes ? null : poll();
    }

    synchronized @Nullable Batch poll() {
        if (batches.size() == 1) {
            open = null;
        }
        return batches.poll();
    }

    /** Batches complete in order, so this outcome is the last of all records so far. */
    synchronized @Nullable Outcome lastOutcome() {
        return lastOutcome;
    }

    /** Keeps later batches below a size that a broker has refused. */
    synchronized void stayBelow(int refusedBytes) {
        maxBatchBytes = Math.min(maxBatchBytes, refusedBytes / 2);
    }

    private boolean takes(Batch batch, int recordBytes, Draft record) {
        return recordBytes <= maxBatchBytes - batch.bytes().sizeInBytes()
                && record.nowMillis() - openedMillis <= maxOpenMillis;
    }

    private boolean claim(Draft record, int pages) {
        if (pages > record.claimedPages) {
            return shared.client.io().isCurrent() ? shared.pool.tryClaimOutOfTurn(pages) : shared.pool.tryClaim(pages);
        }
        record.claimedPages -= pages;
        return true;
    }

    private Batch begin(Draft record) {
        if (open != null && shared.compressors.isOn()) {
            open.reserveForCompression();
        }
        lastOutcome = new Outcome(partition, shared.onIoThread, 0);
        Batch batch = new Batch(new PagedBytes(shared.pool), lastOutcome, System.nanoTime(), record.timestamp());
        batch.place(record);
        batches.add(batch);
        open = batch;
        openedMillis = record.nowMillis();
        return batch;
    }
}
