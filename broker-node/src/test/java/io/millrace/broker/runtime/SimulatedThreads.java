package io.millrace.broker.runtime;

import io.millrace.spi.disk.Disk;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;

/** Workers and a clock on the test's own thread. A seed decides which worker runs next; time moves only when told. */
public final class SimulatedThreads implements Workers, Clock {
    private static final long START_MILLIS = 1_800_000_000_000L;

    private record Timer(long dueNanos, long order, SimulatedWorker worker, Runnable task) {}

    private final Random random;
    private final List<SimulatedWorker> workers = new ArrayList<>();
    private final PriorityQueue<Timer> timers =
            new PriorityQueue<>(Comparator.comparingLong(Timer::dueNanos).thenComparingLong(Timer::order));
    private long nanos;
    private long timerCount;

    public SimulatedThreads(long seed) {
        random = new Random(seed);
    }

    public Machine machineWith(Disk disk) {
        return new Machine(disk, this, this, random, new Outage());
    }

    @Override
    public long millis() {
        return START_MILLIS + nanos / 1_000_000;
    }

    @Override
    public long nanos() {
        return nanos;
    }

    @Override
    public Worker create(String name) {
        var worker = new SimulatedWorker();
        workers.add(worker);
        return worker;
    }

    /** Runs one task that is due, and returns whether there was one. It may be called from within another task. */
    public boolean step() {
        List<SimulatedWorker> ready = workers.stream()
                .filter(worker -> !worker.running && !worker.tasks.isEmpty())
                .toList();
        if (ready.isEmpty()) {
            return false;
        }
        ready.get(random.nextInt(ready.size())).runNext();
        return true;
    }

    public void runUntilIdle() {
        boolean busy = true;
        while (busy) {
            busy = step();
        }
    }

    /** Moves the clock, which makes timers due without running them. */
    public void advance(Duration time) {
        nanos += time.toNanos();
        while (!timers.isEmpty() && timers.peek().dueNanos() <= nanos) {
            Timer timer = timers.remove();
            timer.worker().execute(timer.task());
        }
    }

    public boolean allClosed() {
        return workers.isEmpty();
    }

    private final class SimulatedWorker implements Worker {
        private final ArrayDeque<Runnable> tasks = new ArrayDeque<>();
        private boolean running;
        private boolean closed;

        @Override
        public void execute(Runnable task) {
            if (!closed) {
                tasks.add(task);
            }
        }

        @Override
        public void schedule(Duration delay, Runnable task) {
            timers.add(new Timer(nanos + delay.toNanos(), timerCount++, this, task));
        }

        void runNext() {
            running = true;
            tasks.remove().run();
            running = false;
        }

        @Override
        public void close() {
            closed = true;
            while (!tasks.isEmpty()) {
                runNext();
            }
            workers.remove(this);
        }
    }
}
