package io.millrace.producer;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.millrace.client.error.MillraceException;
import io.millrace.spi.record.RecordMetadata;
import io.millrace.spi.record.TopicPartition;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What became of one batch, shared by the futures of all its records. It holds none of the batch's memory. Written by
 * the I/O thread; read by any, once it is released.
 */
final class Outcome {
    private record Halves(Outcome first, Outcome second) {}

    private final TopicPartition partition;
    private final BooleanSupplier onIoThread;
    private final int firstIndex;
    private final CountDownLatch released = new CountDownLatch(1);
    private volatile @Nullable Halves halves;
    private boolean settled;
    private long baseOffset = RecordMetadata.UNKNOWN;
    private long appendTime = RecordMetadata.UNKNOWN;
    private @Nullable MillraceException error;

    /** @param firstIndex of its first record within the batch that was first filled; not 0 after a split */
    Outcome(TopicPartition partition, BooleanSupplier onIoThread, int firstIndex) {
        this.partition = partition;
        this.onIoThread = onIoThread;
        this.firstIndex = firstIndex;
    }

    void succeed(long baseOffset, long appendTime) {
        this.baseOffset = baseOffset;
        this.appendTime = appendTime;
        settled = true;
    }

    void fail(MillraceException error) {
        this.error = error;
        settled = true;
    }

    /** Lets waiting threads go on. Comes after the callbacks, so that whoever waited sees what they did. */
    void release() {
        released.countDown();
    }

    /** Hands its records over to two new outcomes, of which the first gets this many. */
    List<Outcome> split(int firstCount) {
        var made = new Halves(
                new Outcome(partition, onIoThread, firstIndex),
                new Outcome(partition, onIoThread, firstIndex + firstCount));
        halves = made;
        release();
        return List.of(made.first(), made.second());
    }

    /** The outcome that now stands for a record. */
    Outcome of(int index) {
        Halves split = halves;
        return split == null ? this : (index < split.second().firstIndex ? split.first() : split.second()).of(index);
    }

    /** Waits for one record or, given an index past the last, for all. */
    boolean await(int index, long timeoutNanos) throws InterruptedException {
        if (onIoThread.getAsBoolean()) {
            if (!of(index).settled) {
                throw cannotWait();
            }
            return true;
        }
        long startNanos = System.nanoTime();
        while (!isReleased(index)) {
            if (!of(index).released.await(timeoutNanos - (System.nanoTime() - startNanos), NANOSECONDS)) {
                return false;
            }
        }
        return true;
    }

    static IllegalStateException cannotWait() {
        return new IllegalStateException(
                "A callback cannot wait for a record, since its own thread sends that. Give that record a callback.");
    }

    boolean isReleased(int index) {
        Outcome current = of(index);
        return current.released.getCount() == 0 && (current.halves == null || current.isReleased(index));
    }

    TopicPartition partition() {
        return partition;
    }

    int firstIndex() {
        return firstIndex;
    }

    long offset(int index) {
        return baseOffset < 0 ? RecordMetadata.UNKNOWN : baseOffset + index - firstIndex;
    }

    long timestampOr(long createTime) {
        return appendTime < 0 ? createTime : appendTime;
    }

    @Nullable
    MillraceException error() {
        return error;
    }
}
