package io.millrace.broker.coordinator;

import io.millrace.broker.log.LogStore;
import io.millrace.broker.runtime.Chore;
import io.millrace.broker.runtime.Clock;
import io.millrace.broker.runtime.Worker;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A state machine and its log, from the load until leadership goes. Operations run on the caller's thread under this
 * object's lock, which comes before the partition's. They see records that are not committed yet, so every answer, even
 * to a read, waits for all that was appended before it. Answers are delivered under no lock.
 */
final class Shard<S extends StateMachine<R>, R> {
    private static final Logger LOG = LoggerFactory.getLogger(Shard.class);
    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final int DEADLINES_PER_COMMIT = 256;

    /** A worker counts in nanoseconds, which do not reach as far as a deadline may. */
    private static final long LONGEST_ALARM_MILLIS = Duration.ofDays(1).toMillis();

    private final ShardLog<R> log;
    private final LogStore store;
    private final Clock clock;
    private final Worker timers;
    private final Runnable commit;
    private final Set<Reply<?>> unanswered = new LinkedHashSet<>();

    /** The times for which the worker holds a task. It cannot cancel one. */
    private final NavigableSet<Long> alarms = new TreeSet<>();

    private @Nullable S state;
    private ApiException whyNoState =
            new ApiException(ErrorCode.COORDINATOR_LOAD_IN_PROGRESS, "The coordinator is loading its state.");
    private CompletableFuture<?> lastAppend = CompletableFuture.completedFuture(null);
    private long loadedNanos;
    private long alarmsPausedUntilMillis;
    private volatile boolean unloaded;
    private volatile long stateBytes;

    Shard(ShardLog<R> log, LogStore store, Clock clock, Worker timers) {
        this.log = log;
        this.store = store;
        this.clock = clock;
        this.timers = timers;
        this.commit = store::commit;
    }

    static ApiException notCoordinator() {
        return new ApiException(ErrorCode.NOT_COORDINATOR, "This node is not the coordinator.");
    }

    ShardLog<R> log() {
        return log;
    }

    boolean isUnloaded() {
        return unloaded;
    }

    long stateBytes() {
        return stateBytes;
    }

    synchronized void onLoaded(S loaded) {
        if (!unloaded) {
            state = loaded;
            stateBytes = loaded.sizeInBytes();
            loadedNanos = clock.nanos();
            setAlarm(loaded);
        }
    }

    synchronized void onLoadFailed(String reason) {
        whyNoState = new ApiException(ErrorCode.COORDINATOR_NOT_AVAILABLE, reason);
    }

    void unload() {
        List<Reply<?>> abandoned;
        synchronized (this) {
            unloaded = true;
            state = null;
            abandoned = List.copyOf(unanswered);
            unanswered.clear();
        }
        abandoned.forEach(reply -> reply.response().completeExceptionally(notCoordinator()));
    }

    /** @param committer runs the commit once it has finished the work at hand, so that many share one sync */
    <T> void run(Operation<S, R, T> operation, Reply<T> reply, Executor committer) {
        Step<R> step;
        CompletableFuture<?> awaited;
        try {
            synchronized (this) {
                S current = requireState();
                step = new Step<>(current, nowMillis(), clock.millis());
                awaited = apply(operation, current, step, reply);
                step.track(reply, unanswered);
                stateBytes = current.sizeInBytes();
                setAlarm(current);
            }
        } catch (ApiException unavailable) {
            reply.response().completeExceptionally(unavailable);
            return;
        }
        if (!step.records().isEmpty()) {
            committer.execute(commit);
        }
        deliverAfter(awaited, step);
    }

    private S requireState() {
        if (unloaded || !log.isLed()) {
            throw notCoordinator();
        }
        if (state == null) {
            throw whyNoState;
        }
        return state;
    }

    /** Returns what the step's answers must wait for. */
    private <T> CompletableFuture<?> apply(Operation<S, R, T> operation, S current, Step<R> step, Reply<T> reply) {
        try {
            operation.run(current, step, reply);
            if (!step.records().isEmpty()) {
                lastAppend = log.append(step.records(), step.wallMillis());
            }
        } catch (RuntimeException failure) {
            step.abort(reply, failure);
        }
        return lastAppend;
    }

    private void deliverAfter(CompletableFuture<?> appended, Step<R> step) {
        if (appended.isDone() && !appended.isCompletedExceptionally()) {
            step.deliver();
            return;
        }
        String trouble = store.trouble();
        if (trouble != null) {
            step.fail(new ApiException(
                    ErrorCode.COORDINATOR_NOT_AVAILABLE, "The node cannot write to its disk: " + trouble));
            return;
        }
        var unused = appended.whenComplete((committed, deposed) -> {
            if (deposed == null) {
                step.deliver();
            } else {
                step.fail(notCoordinator());
            }
        });
    }

    private long nowMillis() {
        return (clock.nanos() - loadedNanos) / NANOS_PER_MILLI;
    }

    private void setAlarm(S current) {
        long atMillis = Math.max(current.nextDeadline(), alarmsPausedUntilMillis);
        if (atMillis < (alarms.isEmpty() ? Deadlines.NEVER : alarms.first())) {
            alarms.add(atMillis);
            long delayMillis = Math.min(Math.max(0, atMillis - nowMillis()), LONGEST_ALARM_MILLIS);
            timers.schedule(Duration.ofMillis(delayMillis), () -> onAlarm(atMillis));
        }
    }

    private void onAlarm(long atMillis) {
        for (int count = 0; count < DEADLINES_PER_COMMIT && isDeadlineDue(); count++) {
            var outcome = new Reply<Boolean>();
            run(this::meetDeadline, outcome, ignoredCommit -> {});
            var unused = outcome.response().exceptionally(this::pauseAlarms);
        }
        store.commit();
        synchronized (this) {
            alarms.remove(atMillis);
            if (state != null && log.isLed()) {
                setAlarm(state);
            }
        }
    }

    private synchronized boolean isDeadlineDue() {
        return state != null && Math.max(state.nextDeadline(), alarmsPausedUntilMillis) <= nowMillis();
    }

    private void meetDeadline(S current, Step<R> step, Reply<Boolean> outcome) {
        if (current.nextDeadline() <= step.nowMillis()) {
            current.onDeadline(step);
        }
        step.answer(outcome, true);
    }

    private synchronized boolean pauseAlarms(Throwable failure) {
        if (!(failure instanceof ApiException)) {
            LOG.error("A coordinator's timer failed unexpectedly, and will be tried again", failure);
        }
        alarmsPausedUntilMillis = nowMillis() + Chore.RETRY_PAUSE.toMillis();
        return false;
    }
}
