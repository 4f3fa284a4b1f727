package io.millrace.broker.log;

import io.millrace.broker.journal.Journal;
import io.millrace.broker.log.segment.Segment;
import io.millrace.broker.runtime.Chore;
import io.millrace.broker.runtime.Clock;
import io.millrace.broker.runtime.DiskHealth;
import io.millrace.broker.runtime.Worker;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** Decides when to checkpoint, and does the chores that go over all logs, on the checkpoint worker. */
final class Upkeep {
    private static final Duration CHECKPOINT_PAUSE = Duration.ofMinutes(1);
    private static final Duration GATHERING_PAUSE = Duration.ofMillis(500);
    private static final Duration MAX_COOLING_PAUSE = Duration.ofMinutes(10);

    private final StorageSettings settings;
    private final Clock clock;
    private final Journal journal;
    private final Supplier<List<Log>> logs;
    private final Worker worker;
    private final Chore checkpoint;
    private final ProducerLimits producers;
    private final AtomicBoolean checkpointPlanned = new AtomicBoolean();
    private final long checkpointEveryBytes;
    private volatile boolean checkpointing;
    private long cooledAtBytes;
    private long cooledAtNanos;

    Upkeep(
            StorageSettings settings,
            Clock clock,
            Journal journal,
            Supplier<List<Log>> logs,
            Checkpointer checkpointer,
            Worker worker,
            DiskHealth health,
            Runnable afterCheckpoint) {
        this.settings = settings;
        this.clock = clock;
        this.journal = journal;
        this.logs = logs;
        this.worker = worker;
        this.checkpointEveryBytes = journal.maxBytes() / 4;
        this.cooledAtNanos = clock.nanos();
        this.checkpoint = new Chore(worker, () -> checkpoint(checkpointer, health, afterCheckpoint));
        this.producers = new ProducerLimits(settings, logs, worker, checkpoint::request);
        worker.repeat(CHECKPOINT_PAUSE, this::onTimer);
    }

    private boolean checkpoint(Checkpointer checkpointer, DiskHealth health, Runnable afterCheckpoint) {
        checkpointing = true;
        boolean done = health.attempt("checkpoint", () -> checkpointer.checkpoint(false));
        checkpointing = false;
        afterCheckpoint.run();
        if (done) {
            coolIfDue();
            onCommit();
        }
        return done;
    }

    /** Safe on any thread. */
    void onCommit() {
        producers.onCommit(journal.committed().mark().sequence());
        if (journal.unreleasedBytes() >= checkpointEveryBytes && !checkpointing) {
            checkpoint.request();
        }
    }

    /** Waits a moment, so that many compactions share one. Safe on any thread. */
    void checkpointSoon() {
        if (checkpointPlanned.compareAndSet(false, true)) {
            worker.schedule(GATHERING_PAUSE, () -> {
                checkpointPlanned.set(false);
                checkpoint.request();
            });
        }
    }

    private void onTimer() {
        producers.forgetExpired(clock.millis());
        coolIfDue();
        if (journal.unreleasedBytes() > 0) {
            checkpoint.request();
        }
    }

    /** Records stay warm for one to two rounds of this. */
    private void coolIfDue() {
        long writtenBytes = journal.committed().writtenBytes();
        if (writtenBytes - cooledAtBytes >= settings.warmBytes() / 2
                || clock.nanos() - cooledAtNanos >= MAX_COOLING_PAUSE.toNanos()) {
            cooledAtBytes = writtenBytes;
            cooledAtNanos = clock.nanos();
            logs.get().forEach(log -> log.view().segments().forEach(Segment::cool));
        }
    }
}
