package io.millrace.broker.network;

import io.millrace.broker.runtime.Clock;
import io.netty.channel.EventLoop;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A connection's one deadline, on its event loop. A busy consumer sets and clears it with every fetch, so the timer
 * behind it is left running and only looks, when it fires, whether anything is due.
 */
final class Deadline {
    private final EventLoop loop;
    private final Clock clock;
    private @Nullable Runnable task;
    private long dueNanos;
    private @Nullable Future<?> timer;
    private long timerNanos;
    private boolean closed;

    Deadline(EventLoop loop, Clock clock) {
        this.loop = loop;
        this.clock = clock;
    }

    void set(long delayMillis, Runnable task) {
        this.task = task;
        this.dueNanos = clock.nanos() + (closed ? 0 : TimeUnit.MILLISECONDS.toNanos(delayMillis));
        if (timer == null || timerNanos - dueNanos > 0) {
            startTimer();
        }
    }

    void clear() {
        task = null;
    }

    /** From now on, every deadline has passed. */
    void close() {
        closed = true;
        expire();
    }

    /** Runs the task now, if there is one. */
    void expire() {
        stopTimer();
        Runnable due = task;
        task = null;
        if (due != null) {
            due.run();
        }
    }

    private void startTimer() {
        stopTimer();
        timerNanos = dueNanos;
        timer = loop.schedule(this::onTimer, dueNanos - clock.nanos(), TimeUnit.NANOSECONDS);
    }

    private void stopTimer() {
        if (timer != null) {
            timer.cancel(false);
            timer = null;
        }
    }

    private void onTimer() {
        timer = null;
        if (task != null && dueNanos - clock.nanos() > 0) {
            startTimer();
        } else {
            expire();
        }
    }
}
