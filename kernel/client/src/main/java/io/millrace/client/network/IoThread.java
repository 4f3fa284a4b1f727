package io.millrace.client.network;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.millrace.client.error.MillraceException;
import io.millrace.core.OneLine;
import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.FastThreadLocalThread;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one thread of a client. It owns every connection, and runs its agents in passes. */
public final class IoThread {
    private static final Logger LOG = LoggerFactory.getLogger(IoThread.class);

    private final String name;
    private final EventLoop loop;
    private final List<Agent> agents = new ArrayList<>();
    private final AtomicBoolean passPending = new AtomicBoolean();
    private final Runnable pass = this::pass;
    private volatile @Nullable Thread thread;
    private volatile @Nullable MillraceException stopCause;
    private @Nullable ScheduledFuture<?> timer;
    private long timerNanos;

    public IoThread(String clientId) {
        name = "millrace-" + OneLine.escape(clientId);
        loop = new SingleThreadIoEventLoop(null, this::newThread, NioIoHandler.newFactory());
    }

    private Thread newThread(Runnable body) {
        Thread created = new FastThreadLocalThread(body, name);
        created.setDaemon(true);
        thread = created;
        return created;
    }

    /** From any thread. Agents are polled and stopped in the order in which they were added. */
    public void add(Agent agent) {
        execute(() -> agents.add(agent));
    }

    /**
     * From any thread. Runs a task on this one, and then a pass. A task that throws stops the client.
     *
     * @return false if the client has stopped. One that stops just now may still drop the task, so whatever waits for
     *     it must also be ended by {@link Agent#stop}.
     */
    public boolean execute(Runnable task) {
        return post(() -> {
            if (stopCause == null) {
                runGuarded(task);
                wakeUp();
            }
        });
    }

    /** From any thread. Asks for a pass; costs next to nothing while one is pending. */
    public void wakeUp() {
        if (!passPending.get() && passPending.compareAndSet(false, true)) {
            post(pass);
        }
    }

    /** From this thread. Asks for a pass no later than a reading of {@code System.nanoTime()}. */
    public void wakeUpAt(long deadlineNanos) {
        if (stopCause != null || (timer != null && timerNanos - deadlineNanos <= 0)) {
            return;
        }
        if (timer != null) {
            timer.cancel(false);
        }
        timerNanos = deadlineNanos;
        timer = loop.schedule(this::onTimer, deadlineNanos - System.nanoTime(), NANOSECONDS);
    }

    /** From this thread. Whether a time has come; if not, a pass is asked for then. */
    public boolean isDue(long deadlineNanos, long nowNanos) {
        if (nowNanos - deadlineNanos >= 0) {
            return true;
        }
        wakeUpAt(deadlineNanos);
        return false;
    }

    public boolean isCurrent() {
        return loop.inEventLoop();
    }

    /** From any thread. Null while the client runs. */
    public @Nullable MillraceException stopCause() {
        return stopCause;
    }

    /** From any thread. Stops the agents after the tasks given so far, and ends the thread. Does not wait. */
    public void stop(MillraceException cause) {
        post(() -> stopAgents(cause));
    }

    /** Waits for the end of the thread, unless called on it. An interrupt ends the wait and stays set. */
    public void awaitEnd() {
        Thread running = thread;
        try {
            if (running != null && !isCurrent()) {
                running.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    EventLoop loop() {
        return loop;
    }

    /** After an unexpected failure no state can be trusted, so callers get an error rather than a hang. */
    void runGuarded(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | Error e) {
            LOG.error("{} stops after an unexpected failure", name, e);
            stop(new MillraceException(
                    "The client stopped after an unexpected failure: " + OneLine.describe(e)
                            + ". Close it and create a new one.",
                    e));
        }
    }

    private boolean post(Runnable task) {
        try {
            loop.execute(task);
            return stopCause == null;
        } catch (RejectedExecutionException stopped) {
            return false;
        }
    }

    private void onTimer() {
        timer = null;
        pass();
    }

    private void pass() {
        passPending.set(false);
        if (stopCause == null) {
            runGuarded(() -> {
                long nowNanos = System.nanoTime();
                for (Agent agent : agents) {
                    agent.poll(nowNanos);
                }
            });
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A listener would start Netty's global thread.
    private void stopAgents(MillraceException cause) {
        if (stopCause == null) {
            stopCause = cause;
            agents.forEach(agent -> runGuarded(() -> agent.stop(cause)));
            loop.shutdownGracefully(0, 0, NANOSECONDS);
        }
    }
}
