package io.millrace.broker.partition;

import io.millrace.broker.cluster.PartitionState;
import io.millrace.broker.cluster.TopicSettings;
import io.millrace.broker.log.Log;
import io.millrace.broker.log.LogStore;
import io.millrace.broker.log.LogView;
import io.millrace.broker.log.RollPolicy;
import io.millrace.broker.log.state.Appended;
import io.millrace.broker.log.state.LeaderEpochs;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.record.BatchView;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * This node's replica of a partition. Any event loop may append, under this object's lock, which comes before the log's
 * and the journal's. Waiters are told outside it.
 */
public final class Partition {
    private record Unacknowledged(Appended batch, CompletableFuture<Appended> answer) {}

    private record Role(boolean leads, int leaderEpoch, TopicSettings settings, RollPolicy roll) {}

    private final Log log;
    private final LogStore store;
    private final ArrayDeque<Unacknowledged> unacknowledged = new ArrayDeque<>(1);
    private final List<Runnable> watchers = new CopyOnWriteArrayList<>();
    private volatile Role role;
    private volatile long highWatermark;

    Partition(Log log, LogStore store, TopicSettings settings) {
        this.log = log;
        this.store = store;
        this.role = new Role(false, LeaderEpochs.NONE, settings, rollPolicy(settings));
        this.highWatermark = log.view().endOffset(); // Recovery has synced all that it found.
    }

    private static RollPolicy rollPolicy(TopicSettings settings) {
        return new RollPolicy(settings.segmentBytes(), settings.segmentMillis());
    }

    public Log log() {
        return log;
    }

    public TopicSettings settings() {
        return role.settings();
    }

    public boolean leads() {
        return role.leads();
    }

    public int leaderEpoch() {
        return role.leaderEpoch();
    }

    /** Records below this offset are committed: acknowledged, and visible to consumers. */
    public long highWatermark() {
        return highWatermark;
    }

    /** Whether files in this view of the log may rightly be gone, so that failing to read them is no fault. */
    public boolean hasMovedOnFrom(LogView view) {
        return !leads() || !log.view().equals(view);
    }

    /**
     * Tombstones may be dropped only below this offset: every replica has compacted that far, so none can bring back
     * what they delete.
     */
    public long compactedByAllReplicas() {
        return log.compaction().compactedOffset();
    }

    /** Takes on what the controller decided. */
    void update(int nodeId, PartitionState state, TopicSettings settings) {
        change(new Role(state.leader() == nodeId, state.leaderEpoch(), settings, rollPolicy(settings)));
    }

    /** Refuses all further requests. */
    void retire() {
        Role last = role;
        change(new Role(false, last.leaderEpoch(), last.settings(), last.roll()));
    }

    private void change(Role next) {
        List<Unacknowledged> deposed;
        synchronized (this) {
            Role previous = role;
            if (next.leads()) {
                log.beginEpoch(next.leaderEpoch());
            }
            role = next;
            if (next.leads() == previous.leads() && next.leaderEpoch() == previous.leaderEpoch()) {
                return;
            }
            deposed = List.copyOf(unacknowledged);
            unacknowledged.clear();
        }
        deposed.forEach(waiting -> waiting.answer().completeExceptionally(notLeader()));
        watchers.forEach(Runnable::run);
    }

    /** @param expectedEpoch the leader epoch that the client knows, or a negative number if it names none */
    public void requireLeader(int expectedEpoch) {
        Role current = role;
        if (expectedEpoch >= 0 && expectedEpoch != current.leaderEpoch()) {
            throw new ApiException(
                    expectedEpoch < current.leaderEpoch()
                            ? ErrorCode.FENCED_LEADER_EPOCH
                            : ErrorCode.UNKNOWN_LEADER_EPOCH,
                    "The leader epoch is %d, not %d.".formatted(current.leaderEpoch(), expectedEpoch));
        }
        if (!current.leads()) {
            throw notLeader();
        }
    }

    static ApiException notLeader() {
        return new ApiException(ErrorCode.NOT_LEADER_OR_FOLLOWER, "This node does not lead the partition.");
    }

    /**
     * Gives a validated batch its offsets and appends it, unless it is a retry. The caller then asks the store to commit.
     *
     * @return completes once the batch is committed, or with an {@link ApiException} if leadership is lost first
     * @throws ApiException if nothing was appended
     */
    public synchronized CompletableFuture<Appended> append(BatchView batch, long nowMillis) {
        requireLeader(LeaderEpochs.NONE);
        Appended appended = log.findRetry(batch);
        if (appended == null) {
            appended = appendNew(batch, nowMillis);
        } else if (appended.endOffset() <= highWatermark) {
            return CompletableFuture.completedFuture(appended);
        }
        var answer = new CompletableFuture<Appended>();
        unacknowledged.add(new Unacknowledged(appended, answer));
        return answer;
    }

    /** As {@link #append}, for a writer whose batch follows from what the log held in one leader epoch. */
    public synchronized CompletableFuture<Appended> appendInEpoch(int leaderEpoch, BatchView batch, long nowMillis) {
        requireLeader(leaderEpoch);
        return append(batch, nowMillis);
    }

    private Appended appendNew(BatchView batch, long nowMillis) {
        Role current = role;
        if (batch.sizeInBytes() > current.roll().maxBytes()) {
            throw new ApiException(
                    ErrorCode.RECORD_LIST_TOO_LARGE,
                    "The batch has %d bytes, but the topic's segment.bytes is %d."
                            .formatted(batch.sizeInBytes(), current.roll().maxBytes()));
        }
        String trouble = store.trouble();
        if (trouble != null) {
            log.onRefusedForNow(batch, nowMillis);
            throw new ApiException(ErrorCode.KAFKA_STORAGE_ERROR, "The node cannot write to its disk: " + trouble);
        }
        batch.assignBaseOffset(log.view().endOffset());
        batch.assignLeaderEpoch(current.leaderEpoch());
        Appended appended = Appended.of(batch);
        log.append(batch, current.roll(), nowMillis, () -> onDurable(appended.endOffset()));
        return appended;
    }

    /** With one replica, what is durable here is committed. */
    private void onDurable(long endOffset) {
        List<Unacknowledged> committed = new ArrayList<>(2);
        synchronized (this) {
            highWatermark = endOffset;
            while (!unacknowledged.isEmpty() && unacknowledged.element().batch().endOffset() <= endOffset) {
                committed.add(unacknowledged.remove());
            }
        }
        watchers.forEach(Runnable::run);
        committed.forEach(waiting -> waiting.answer().complete(waiting.batch()));
    }

    /**
     * Deletes the records below an offset.
     *
     * @return the new start offset, once it is durable
     */
    public synchronized CompletableFuture<Long> deleteBefore(long offset) {
        requireLeader(LeaderEpochs.NONE);
        if (offset < 0 || offset > highWatermark) {
            throw new ApiException(
                    ErrorCode.OFFSET_OUT_OF_RANGE,
                    "Offset %d is not between 0 and the high watermark, %d.".formatted(offset, highWatermark));
        }
        CompletableFuture<Void> durable = log.deleteBefore(offset);
        long startOffset = log.view().startOffset();
        return durable.thenApply(ignored -> startOffset);
    }

    /** Runs a quick task, on any thread, whenever the high watermark or the leadership changes. */
    public void watch(Runnable watcher) {
        watchers.add(watcher);
    }

    public void unwatch(Runnable watcher) {
        watchers.remove(watcher);
    }
}
