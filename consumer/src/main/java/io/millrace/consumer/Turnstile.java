package io.millrace.consumer;

import java.util.ConcurrentModificationException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Lets one thread at a time into an open consumer, and refuses another rather than make it wait. */
final class Turnstile {
    private final ReentrantLock entry = new ReentrantLock();
    private final BooleanSupplier isDelivering;
    private volatile boolean isClosed;

    Turnstile(BooleanSupplier isDelivering) {
        this.isDelivering = isDelivering;
    }

    /** For a call that listeners and commit callbacks may make too. */
    <T> T call(Supplier<T> body) {
        if (!entry.tryLock()) {
            throw new ConcurrentModificationException(
                    "Another thread is using this consumer. Only wakeup() may be called at the same time.");
        }
        try {
            if (isClosed) {
                throw new IllegalStateException("This consumer is closed.");
            }
            if (isDelivering.getAsBoolean()) {
                throw nested("a visitor, deserializer or interceptor");
            }
            return body.get();
        } finally {
            entry.unlock();
        }
    }

    void run(Runnable body) {
        call(() -> {
            body.run();
            return true;
        });
    }

    /** For a call that would pull the ground from under a running listener or callback. */
    <T> T callOutermost(Supplier<T> body) {
        if (entry.isHeldByCurrentThread()) {
            throw nested("a callback of the same consumer");
        }
        return call(body);
    }

    void runOutermost(Runnable body) {
        callOutermost(() -> {
            body.run();
            return true;
        });
    }

    /** Runs the body unless the consumer is closed already, which it is afterwards in any case. */
    void close(Runnable body) {
        if (!isClosed) {
            runOutermost(() -> {
                try {
                    body.run();
                } finally {
                    isClosed = true;
                }
            });
        }
    }

    private static IllegalStateException nested(String where) {
        return new IllegalStateException("This cannot be called from " + where + ". Call it after that has returned.");
    }
}
