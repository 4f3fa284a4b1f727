package io.millrace.broker.runtime;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** Background work that runs once however often it is requested meanwhile, and is repeated until it succeeds. */
public final class Chore {
    public static final Duration RETRY_PAUSE = Duration.ofMillis(500);

    private final Worker worker;
    private final BooleanSupplier work;
    private final AtomicBoolean requested = new AtomicBoolean();

    /** The work returns whether it succeeded. */
    public Chore(Worker worker, BooleanSupplier work) {
        this.worker = worker;
        this.work = work;
    }

    /** Ensures that a run begins after this call. Safe on any thread. */
    public void request() {
        if (claim()) {
            worker.execute(this::run);
        }
    }

    private void run() {
        requested.set(false);
        if (!work.getAsBoolean() && claim()) {
            worker.schedule(RETRY_PAUSE, this::run);
        }
    }

    private boolean claim() {
        return !requested.get() && requested.compareAndSet(false, true);
    }
}
