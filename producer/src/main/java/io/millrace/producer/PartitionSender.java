package io.millrace.producer;

import static java.util.Objects.requireNonNull;

import io.millrace.client.error.MillraceException;
import io.millrace.protocol.ErrorCode;
import io.millrace.spi.record.RecordMetadata;
import io.millrace.spi.record.TopicPartition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes the batches of one partition from its queue to their outcome. Owned by the I/O thread; sending threads use only
 * the queue, which calls {@link #onQueueChange}.
 */
final class PartitionSender {
    private final TopicPartition partition;
    private final Shared shared;
    private final BatchQueue queue;
    private final Outbox<Batch> outbox;
    private volatile @Nullable BrokerSender leader;
    private @Nullable BrokerSender lastUsed;
    private int failures;
    private long notBeforeNanos;
    private @Nullable MillraceException lastFailure;

    /** Whether its leader's sender has it in line. */
    boolean offered;

    PartitionSender(TopicPartition partition, Shared shared) {
        this.partition = partition;
        this.shared = shared;
        queue = new BatchQueue(partition, shared, this::onQueueChange);
        outbox = new Outbox<>(new RetryPolicy(shared.settings.retries(), shared.settings.idempotent()));
    }

    private void onQueueChange(boolean ready) {
        shared.changed.add(this);
        BrokerSender known = leader;
        if (ready || known == null || !known.expectsPass()) {
            shared.client.io().wakeUp();
        }
    }

    TopicPartition partition() {
        return partition;
    }

    BatchQueue queue() {
        return queue;
    }

    @Nullable
    BrokerSender leader() {
        return leader;
    }

    void leader(@Nullable BrokerSender newLeader) {
        if (newLeader != leader) {
            leader = newLeader;
            failures = 0;
        }
    }

    /** The oldest batch that has no outcome. */
    @Nullable
    Batch oldest() {
        Outbox.Entry<Batch> entry = outbox.oldest();
        return entry != null ? entry.batch() : queue.peek();
    }

    /** The batch to send next; null if there is none until a response arrives or the queue changes. */
    @Nullable
    Batch next(long nowNanos) {
        // Only one connection at a time keeps batches in order.
        if (!outbox.hasRoom(nowNanos) || (outbox.hasInFlight() && lastUsed != leader)) {
            return null;
        }
        Outbox.Entry<Batch> waiting = outbox.waiting();
        Batch next = waiting != null ? waiting.batch() : queue.peek();
        return next == null || next.isBeingCompressed() ? null : next;
    }

    boolean mayLinger() {
        return outbox.waiting() == null && !queue.hasReadyBatch();
    }

    boolean isBackingOff(long nowNanos) {
        return failures > 0 && !shared.client.io().isDue(notBeforeNanos, nowNanos);
    }

    /** Whether the next batch can be numbered, under this id or an earlier one. */
    boolean prepare(Stamp granted) {
        return outbox.prepare(granted);
    }

    /** Begins an attempt with the {@link #next} batch, unless that is larger than this. */
    Outbox.@Nullable Entry<Batch> take(int maxBytes) {
        Outbox.Entry<Batch> entry = outbox.waiting();
        if (entry == null) {
            Batch fresh = queue.pollUpTo(maxBytes);
            if (fresh == null) {
                return null;
            }
            fresh.compress(shared.compressors);
            entry = outbox.add(fresh, fresh.recordCount());
        } else if (entry.batch().bytes().sizeInBytes() > maxBytes) {
            return null;
        }
        outbox.onSent(entry);
        entry.batch().seal(entry.stamp());
        lastUsed = leader;
        return entry;
    }

    void onWritten(Outbox.Entry<Batch> entry, long baseOffset, long appendTime, long nowNanos) {
        if (endAttempt(entry)) {
            succeed(entry, baseOffset, appendTime, nowNanos);
        }
    }

    void onFailed(Outbox.Entry<Batch> entry, ErrorCode error, MillraceException failure, long nowNanos) {
        if (!endAttempt(entry)) {
            return;
        }
        Batch batch = entry.batch();
        switch (outbox.onFailed(entry, error)) {
            case SPLIT -> {
                queue.stayBelow(batch.plainBytes());
                List<Batch> halves = batch.split(shared.pool);
                outbox.split(entry, halves.get(0), halves.get(0).recordCount(), halves.get(1));
            }
            case FAIL -> giveUp(entry, RetryPolicy.isTooLarge(error) ? tooLarge(batch) : qualified(entry, failure));
            case WRITTEN -> succeed(entry, RecordMetadata.UNKNOWN, RecordMetadata.UNKNOWN, nowNanos);
            case RETRY, WAIT, DOUBT, RENUMBER -> {
                // What befalls the batches behind the first follows from that one.
                if (entry == outbox.oldest()) {
                    lastFailure = failure;
                    notBeforeNanos =
                            nowNanos + shared.settings.network().retryBackoff().nanosAfter(++failures);
                }
            }
        }
    }

    @Nullable
    MillraceException lastFailure() {
        return lastFailure;
    }

    /** Whether the {@link #oldest} batch has been sent, so that it may be in the log. */
    boolean hasSentOldest() {
        return outbox.oldest() != null;
    }

    void failOldest(MillraceException failure) {
        Outbox.Entry<Batch> entry = outbox.oldest();
        if (entry != null) {
            giveUp(entry, failure);
            return;
        }
        Batch unsent = requireNonNull(queue.poll());
        unsent.outcome().fail(failure);
        unsent.releaseMemory();
        unsent.complete(shared.notifier);
    }

    /** Returns false if the batch was given up in flight. Only now has the socket let go of its memory. */
    private boolean endAttempt(Outbox.Entry<Batch> entry) {
        outbox.onReturned(entry);
        if (entry.isFinished()) {
            entry.batch().releaseMemory();
        }
        return !entry.isFinished();
    }

    private void succeed(Outbox.Entry<Batch> entry, long baseOffset, long appendTime, long nowNanos) {
        failures = 0;
        lastFailure = null;
        entry.batch().outcome().succeed(baseOffset, appendTime);
        outbox.onWritten(entry, nowNanos);
        completeFinished();
    }

    private void giveUp(Outbox.Entry<Batch> entry, MillraceException failure) {
        entry.batch().outcome().fail(failure);
        outbox.giveUp(entry);
        completeFinished();
    }

    private void completeFinished() {
        for (Outbox.Entry<Batch> entry = outbox.pollFinished(); entry != null; entry = outbox.pollFinished()) {
            if (!entry.isInFlight()) {
                entry.batch().releaseMemory();
            }
            entry.batch().complete(shared.notifier);
        }
    }

    /** The last error alone could suggest that a batch is not in the log, though an earlier attempt put it there. */
    private static MillraceException qualified(Outbox.Entry<Batch> entry, MillraceException failure) {
        return entry.mayBeInLog() && !failure.isRetriable()
                ? new MillraceException(failure.getMessage() + " An earlier attempt may have been written.", failure)
                : failure;
    }

    private MillraceException tooLarge(Batch batch) {
        return new RecordTooLargeException(
                partition.topic(), batch.bytes().sizeInBytes(), "the topic's max.message.bytes or segment.bytes");
    }
}
