package io.millrace.broker.runtime;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;

/** Lets work wait for a condition without blocking a thread. Thread-safe. */
public final class Gate {
    private final BooleanSupplier condition;
    private final Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();

    public Gate(BooleanSupplier condition) {
        this.condition = condition;
    }

    public boolean isOpen() {
        return condition.getAsBoolean();
    }

    /** Runs a quick task once, on any thread, when the gate is open. It may have closed again by then. */
    public void whenOpen(Runnable task) {
        waiting.add(task);
        recheck();
    }

    /** Call after any change that may have opened the gate. */
    public void recheck() {
        while (!waiting.isEmpty() && isOpen()) {
            Runnable task = waiting.poll();
            if (task != null) {
                task.run();
            }
        }
    }
}
