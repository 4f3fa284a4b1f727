package io.millrace.broker.runtime;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives each worker a thread of its own, started on first use. A task that throws is a bug, and stops the node. */
public final class ThreadWorkers implements Workers {
    private static final Logger LOG = LoggerFactory.getLogger(ThreadWorkers.class);

    private final Outage outage;

    public ThreadWorkers(Outage outage) {
        this.outage = outage;
    }

    @Override
    public Worker create(String name) {
        return new ThreadWorker("millrace-" + name);
    }

    private final class ThreadWorker extends ScheduledThreadPoolExecutor implements Worker {
        private final String name;
        private final CompletableFuture<Void> ended = new CompletableFuture<>();

        ThreadWorker(String name) {
            super(1, task -> new Thread(task, name), new ThreadPoolExecutor.DiscardPolicy());
            this.name = name;
            setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        }

        @Override
        public void execute(Runnable task) {
            schedule(Duration.ZERO, task);
        }

        @Override
        public void schedule(Duration delay, Runnable task) {
            var unused = schedule(() -> runGuarded(task), delay.toNanos(), TimeUnit.NANOSECONDS);
        }

        private void runGuarded(Runnable task) {
            try {
                task.run();
            } catch (RuntimeException | Error bug) {
                LOG.error("Unexpected failure in {}", name, bug);
                outage.declare("Unexpected failure in %s: %s".formatted(name, bug), bug);
            }
        }

        @Override
        protected void terminated() {
            ended.complete(null);
        }

        @Override
        public void close() {
            shutdown();
            ended.join();
        }
    }
}
