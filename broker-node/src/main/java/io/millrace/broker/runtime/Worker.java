package io.millrace.broker.runtime;

import java.time.Duration;
import java.util.concurrent.Executor;

/** Runs tasks one at a time, in order. Tasks may block, and are never interrupted. */
public interface Worker extends Executor, AutoCloseable {
    /** Runs a task once the delay has passed, unless the worker closes first. */
    void schedule(Duration delay, Runnable task);

    /** Runs a task again and again, with a pause before each run, until the worker closes. */
    default void repeat(Duration pause, Runnable task) {
        schedule(pause, () -> {
            task.run();
            repeat(pause, task);
        });
    }

    /** Waits for the tasks that are due. Tasks given later are dropped. */
    @Override
    void close();
}
