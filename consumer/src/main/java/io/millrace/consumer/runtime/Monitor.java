package io.millrace.consumer.runtime;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.millrace.client.Client;
import io.millrace.client.error.InterruptException;
import io.millrace.client.error.MillraceException;
import io.millrace.client.error.TimeoutException;
import io.millrace.client.network.ResponseHandler;
import io.millrace.consumer.error.WakeupException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The consumer's one lock, where the application's thread waits for the I/O thread. Neither decodes records nor runs
 * the application's code while it holds the lock.
 */
public final class Monitor {
    private final Client client;
    private long passes;
    private boolean isWoken;
    private @Nullable RuntimeException unreported;
    private @Nullable MillraceException obstacle;

    public Monitor(Client client) {
        this.client = client;
    }

    /** Handles the fate of a request under the lock. */
    public <R> ResponseHandler<R> handler(Consumer<R> onResponse, Runnable onFailure) {
        return ResponseHandler.of(
                response -> {
                    synchronized (this) {
                        onResponse.accept(response);
                    }
                },
                failure -> {
                    synchronized (this) {
                        obstacle = failure;
                        onFailure.run();
                    }
                });
    }

    /** From the I/O thread, when anything may have changed. */
    public synchronized void onPass() {
        passes++;
        notifyAll();
    }

    /** Keeps what is being retried, to explain a time-out. */
    public synchronized void noteObstacle(@Nullable MillraceException cause) {
        obstacle = cause != null ? cause : obstacle;
    }

    public synchronized boolean lacksObstacle() {
        return obstacle == null;
    }

    /** Keeps a failure for the next poll, unless one is kept already. */
    public synchronized void report(RuntimeException failure) {
        if (unreported == null) {
            unreported = failure;
        }
    }

    public synchronized void throwReported() {
        RuntimeException failure = unreported;
        unreported = null;
        if (failure != null) {
            throw failure;
        }
    }

    public synchronized void wakeup() {
        isWoken = true;
        notifyAll();
    }

    public synchronized void throwIfWoken() {
        if (takeWakeup()) {
            throw new WakeupException();
        }
    }

    public synchronized boolean takeWakeup() {
        boolean wasWoken = isWoken;
        isWoken = false;
        return wasWoken;
    }

    public synchronized long passes() {
        return passes;
    }

    /** Waits for a pass after those seen, or a wakeup. False if the deadline has come. */
    public synchronized boolean awaitPassAfter(long seenPasses, long deadlineNanos) {
        return awaitIgnoringWakeup(() -> passes != seenPasses || isWoken, deadlineNanos, "records")
                && deadlineNanos - System.nanoTime() > 0;
    }

    /** @param what is awaited, as a noun for messages */
    public synchronized void await(BooleanSupplier condition, long deadlineNanos, String what) {
        obstacle = null;
        boolean isMet = awaitIgnoringWakeup(() -> isWoken || condition.getAsBoolean(), deadlineNanos, what);
        throwIfWoken();
        if (!isMet) {
            throw timeout(what);
        }
    }

    /** Returns the result, or throws the failure. */
    public <T> T await(CompletableFuture<T> result, long deadlineNanos, String what) {
        await(result::isDone, deadlineNanos, what);
        return resultOf(result);
    }

    /** False if the deadline came first. */
    public synchronized boolean awaitIgnoringWakeup(BooleanSupplier condition, long deadlineNanos, String what) {
        while (!condition.getAsBoolean()) {
            MillraceException stopCause = client.io().stopCause();
            if (stopCause != null) {
                throw stopCause;
            }
            long leftNanos = deadlineNanos - System.nanoTime();
            if (leftNanos <= 0) {
                return false;
            }
            try {
                NANOSECONDS.timedWait(this, leftNanos);
            } catch (InterruptedException e) {
                throw new InterruptException(what, e);
            }
        }
        return true;
    }

    public synchronized TimeoutException timeout(String what) {
        MillraceException unreachable = client.cluster().lastFailure();
        return new TimeoutException(
                "Timed out waiting for " + what + ".", unreachable != null ? unreachable : obstacle);
    }

    /** Of a future that is done. */
    public static <T> T resultOf(CompletableFuture<T> done) {
        try {
            return done.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }
}
