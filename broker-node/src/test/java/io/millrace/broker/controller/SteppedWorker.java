package io.millrace.broker.controller;

import io.millrace.broker.runtime.Worker;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/** Runs tasks on the test's thread, when the test says so. */
final class SteppedWorker implements Worker {
    private final Queue<Runnable> due = new ArrayDeque<>();
    private final List<Runnable> delayed = new ArrayList<>();

    @Override
    public void execute(Runnable task) {
        due.add(task);
    }

    @Override
    public void schedule(Duration delay, Runnable task) {
        delayed.add(task);
    }

    void runUntilIdle() {
        while (!due.isEmpty()) {
            due.remove().run();
        }
    }

    void letTimePass() {
        due.addAll(delayed);
        delayed.clear();
        runUntilIdle();
    }

    @Override
    public void close() {
        runUntilIdle();
    }
}
