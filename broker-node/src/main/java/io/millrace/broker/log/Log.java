package io.millrace.broker.log;

import io.millrace.broker.journal.Journal;
import io.millrace.broker.log.LogChange.Kind;
import io.millrace.broker.log.segment.Segment;
import io.millrace.broker.log.state.Appended;
import io.millrace.broker.log.state.CompactionProgress;
import io.millrace.broker.log.state.EpochEnd;
import io.millrace.broker.runtime.Outage;
import io.millrace.broker.stored.Checkpoint.StoredLog;
import io.millrace.protocol.record.BatchView;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One partition's records on this node. Each change takes its place in the journal and is applied in memory under this
 * object's lock, so no change does I/O.
 */
public final class Log {
    /** A recovery point in the making: it holds once these segments are synced. */
    record Snapshot(StoredLog stored, List<Segment> segments) {}

    private final LogState state;
    private final Journal journal;
    private final Sweeper sweeper;
    private final Outage outage;
    private boolean deleted;

    Log(LogState state, Journal journal, Sweeper sweeper, Outage outage) {
        this.outage = outage;
        this.state = state;
        this.journal = journal;
        this.sweeper = sweeper;
    }

    public LogId id() {
        return state.id();
    }

    public LogView view() {
        return state.view();
    }

    /** See {@link io.millrace.broker.log.state.ProducerStates#findRetry}. */
    public synchronized @Nullable Appended findRetry(BatchView batch) {
        return state.producers().findRetry(batch, view().endOffset() > 0);
    }

    /** See {@link io.millrace.broker.log.state.ProducerStates#onRefusedForNow}. */
    public synchronized void onRefusedForNow(BatchView batch, long nowMillis) {
        state.producers().onRefusedForNow(batch, nowMillis);
    }

    /**
     * Copies a batch, which must begin at the end offset. Nothing is durable until {@link LogStore#commit}.
     *
     * @param onDurable runs under no lock, in the order of appends
     */
    public synchronized void append(BatchView batch, RollPolicy roll, long nowMillis, Runnable onDurable) {
        if (roll.isDue(view().active(), batch, nowMillis)) {
            record(Kind.ROLL, 0, () -> {});
        }
        make(new LogChange(id(), Kind.APPEND, nowMillis, batch), onDurable);
    }

    /** Notes that a leader epoch begins at the end offset, unless it has begun already. */
    public synchronized void beginEpoch(int epoch) {
        if (epoch > state.epochs().latest()) {
            record(Kind.BEGIN_EPOCH, epoch, () -> {});
        }
    }

    public synchronized int epochOf(long offset) {
        return state.epochs().epochOf(offset);
    }

    public synchronized EpochEnd endOfEpoch(int epoch) {
        return state.epochs().endOf(epoch, view().endOffset());
    }

    /** Moves the start up to an offset within the log. Done when that is durable; the files go soon after. */
    public synchronized CompletableFuture<Void> deleteBefore(long offset) {
        var durable = new CompletableFuture<Void>();
        List<Segment> obsolete = record(Kind.DELETE_BEFORE, offset, () -> durable.complete(null));
        if (!obsolete.isEmpty()) {
            var unused = sweeper.sweep(durable, obsolete, null);
        }
        return durable;
    }

    /** Begins a new segment, unless the last is empty. */
    public synchronized void roll() {
        if (!deleted) {
            record(Kind.ROLL, 0, () -> {});
        }
    }

    public synchronized CompactionProgress compaction() {
        return state.compaction();
    }

    /** Where each remembered producer's latest batch ends. */
    public synchronized Set<Long> lastEndOffsetsOfProducers() {
        return state.producers().lastEndOffsets();
    }

    /**
     * Puts a synced, compacted segment in the place of its sources, unless one of them was deleted meanwhile. The next
     * checkpoint makes that durable in one step; until then a crash brings back the sources, whose files wait for it.
     */
    public synchronized boolean replace(List<Segment> sources, Segment compacted) {
        if (deleted || !state.replace(sources, compacted)) {
            return false;
        }
        sweeper.sweepAfterCheckpoint(List.copyOf(sources));
        return true;
    }

    /** Notes a finished compaction, which the next checkpoint makes durable. */
    public synchronized void onCompacted(CompactionProgress progress) {
        state.onCompacted(progress);
        sweeper.sweepAfterCheckpoint(List.of());
    }

    /** Removes the folder of a deleted log again, which a compaction may have brought back. */
    public synchronized void sweepIfDeleted() {
        if (deleted) {
            var unused = sweeper.sweep(CompletableFuture.completedFuture(null), List.of(), state.folder());
        }
    }

    public synchronized boolean isDeleted() {
        return deleted;
    }

    synchronized void create() {
        record(Kind.CREATE, 0, () -> {});
    }

    /** Done when the files are gone. */
    synchronized CompletableFuture<Void> delete() {
        deleted = true;
        var durable = new CompletableFuture<Void>();
        return sweeper.sweep(durable, record(Kind.DELETE, 0, () -> durable.complete(null)), state.folder());
    }

    private List<Segment> record(Kind kind, long value, Runnable onDurable) {
        List<Segment> obsolete = make(new LogChange(id(), kind, value, null), onDurable);
        journal.commitSoon();
        return obsolete;
    }

    private List<Segment> make(LogChange change, Runnable onDurable) {
        try {
            return state.apply(journal.append(change, onDurable), change);
        } catch (RuntimeException | Error e) {
            // Such as for want of memory. The journal and this log may now disagree, and only a replay settles that.
            outage.declare("Cannot change %s: %s".formatted(state.folder(), e), e);
            throw e;
        }
    }

    synchronized long[] lastSeenOfProducers() {
        return state.producers().lastSeenMillis();
    }

    synchronized int producerCount() {
        return state.producers().size();
    }

    synchronized void forgetProducersIdleSince(long cutoffMillis) {
        state.producers().forgetIdleSince(cutoffMillis);
    }

    /** Null for a deleted log, whose deletion a replay from the snapshot would skip. */
    synchronized @Nullable Snapshot snapshot() {
        return deleted ? null : new Snapshot(state.toStored(), view().segments());
    }
}
