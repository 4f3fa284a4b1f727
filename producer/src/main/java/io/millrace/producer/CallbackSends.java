package io.millrace.producer;

import io.millrace.client.error.MillraceException;
import io.millrace.spi.record.RecordMetadata;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes the records that callbacks send. The I/O thread cannot wait for a topic or for memory, so its records wait here
 * in its place, in order. Owned by the I/O thread, except {@link #awaitQueued}.
 */
final class CallbackSends {
    /** About what a waiting record costs beside its bytes. */
    private static final int OVERHEAD_BYTES = 1200;

    private record Waiting(
            Topic topic,
            Draft record,
            @Nullable Callback callback,
            CompletableFuture<RecordMetadata> future,
            long deadlineNanos,
            CountDownLatch left) {
        long heapBytes() {
            return record.soleBatchBytes() + OVERHEAD_BYTES;
        }
    }

    /** Like any record's future, it cannot be cancelled, and refuses a wait that would never end. */
    private final class Promise extends CompletableFuture<RecordMetadata> {
        @Override
        public RecordMetadata get() throws InterruptedException, ExecutionException {
            requireAnotherThread();
            return super.get();
        }

        @Override
        public RecordMetadata get(long timeout, TimeUnit unit)
                throws InterruptedException, ExecutionException, TimeoutException {
            requireAnotherThread();
            return super.get(timeout, unit);
        }

        @Override
        public boolean cancel(boolean mayInterruptIfRunning) {
            return false;
        }

        private void requireAnotherThread() {
            if (!isDone() && shared.client.io().isCurrent()) {
                throw Outcome.cannotWait();
            }
        }
    }

    private final Shared shared;
    private final Accumulator accumulator;
    private final Queue<Waiting> line = new ArrayDeque<>();
    private long heapBytes;
    private volatile CountDownLatch lastLeft = new CountDownLatch(0);

    CallbackSends(Shared shared, Accumulator accumulator) {
        this.shared = shared;
        this.accumulator = accumulator;
    }

    Future<RecordMetadata> send(Topic topic, Draft record, @Nullable Callback callback) {
        Receipt receipt = line.isEmpty() ? accumulator.tryAppend(topic, record, callback, false) : null;
        if (receipt != null) {
            return receipt;
        }
        accumulator.checkSize(topic, record);
        if (heapBytes >= shared.pool.capacityBytes()) {
            throw new MillraceException(
                    "Callbacks have sent more than buffer.memory beyond what can be queued, and cannot wait. Raise it, or send from another thread.");
        }
        var waiting = new Waiting(
                topic,
                record.copy(),
                callback,
                new Promise(),
                System.nanoTime() + shared.settings.maxBlockNanos(),
                new CountDownLatch(1));
        line.add(waiting);
        heapBytes += waiting.heapBytes();
        lastLeft = waiting.left();
        shared.client.io().wakeUp();
        return waiting.future();
    }

    boolean isEmpty() {
        return line.isEmpty();
    }

    /** From any thread. Waits until the records that are here now have been queued or have failed. */
    void awaitQueued() throws InterruptedException {
        lastLeft.await();
    }

    /** @param ask is given a topic of which more must be known */
    void poll(long nowNanos, Consumer<Topic> ask) {
        for (Waiting first = line.peek(); first != null; first = line.peek()) {
            try {
                if (!tryQueue(first, nowNanos, ask)) {
                    return;
                }
            } catch (RuntimeException e) {
                fail(first, e);
            }
            leave();
        }
    }

    void failAll(MillraceException cause) {
        while (!line.isEmpty()) {
            fail(line.element(), cause);
            leave();
        }
    }

    private boolean tryQueue(Waiting waiting, long nowNanos, Consumer<Topic> ask) {
        Callback callback = (metadata, error) -> {
            try {
                if (waiting.callback() != null) {
                    waiting.callback().onCompletion(metadata, error);
                }
            } finally {
                if (error == null) {
                    waiting.future().complete(metadata);
                } else {
                    waiting.future().completeExceptionally(error);
                }
            }
        };
        if (accumulator.tryAppend(waiting.topic(), waiting.record(), callback, true) != null) {
            return true;
        }
        if (!waiting.topic().knows(waiting.record().partition)) {
            ask.accept(waiting.topic());
            waiting.topic().checkStillWorthWaiting(waiting.record().partition, waiting.deadlineNanos() - nowNanos);
        }
        if (shared.client.io().isDue(waiting.deadlineNanos(), nowNanos)) {
            throw accumulator.outOfMemory();
        }
        return false;
    }

    private void fail(Waiting waiting, RuntimeException error) {
        shared.notifier.tellRefused(waiting.topic().name(), waiting.record().partition, error, waiting.callback());
        waiting.future().completeExceptionally(error);
    }

    private void leave() {
        Waiting first = line.remove();
        heapBytes -= first.heapBytes();
        first.left().countDown();
    }
}
