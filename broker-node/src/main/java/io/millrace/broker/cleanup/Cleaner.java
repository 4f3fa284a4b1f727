package io.millrace.broker.cleanup;

import static io.millrace.spi.cleanup.RetentionPolicy.Decision.NEVER;

import io.millrace.broker.cleanup.compaction.Compactor;
import io.millrace.broker.cleanup.compaction.PolicyFailedException;
import io.millrace.broker.cluster.ClusterListener;
import io.millrace.broker.cluster.Topic;
import io.millrace.broker.log.Log;
import io.millrace.broker.log.LogView;
import io.millrace.broker.partition.Partition;
import io.millrace.broker.partition.PartitionTable;
import io.millrace.broker.runtime.Clock;
import io.millrace.broker.runtime.Machine;
import io.millrace.broker.runtime.Worker;
import io.millrace.protocol.ApiException;
import io.millrace.spi.cleanup.RetentionPolicy;
import io.millrace.spi.cleanup.RetentionPolicy.Decision;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Reviews a partition when its time has come or enough has changed, and never scans the others. Its state belongs to
 * its worker, and compactions run on another, so that a long one holds up no retention.
 */
public final class Cleaner implements ClusterListener, AutoCloseable {
    private static final Duration TICK = Duration.ofMillis(500);
    private static final Duration REMINDER_PAUSE = Duration.ofMinutes(10);

    private record Watched(TopicCleanup cleanup, Map<Integer, Watch> partitions) {}

    private final PartitionTable partitions;
    private final CleanupPolicies policies;
    private final Clock clock;
    private final Worker worker;
    private final CompactionQueue compactions;
    private final Map<UUID, Watched> topics = new HashMap<>();
    private final Queue<Watch> toReview = new ConcurrentLinkedQueue<>();
    private final TreeSet<Watch> byDueTime = new TreeSet<>(
            Comparator.<Watch>comparingLong(watch -> watch.dueMillis).thenComparingLong(watch -> watch.id));
    private long watchCount;

    /** It must hear of each change after the table. */
    public Cleaner(Machine machine, PartitionTable partitions, CleanupPolicies policies, Compactor compactor) {
        this.partitions = partitions;
        this.policies = policies;
        this.clock = machine.clock();
        this.worker = machine.workers().create("cleaner");
        this.compactions = new CompactionQueue(machine, compactor);
        worker.repeat(TICK, this::tick);
        worker.repeat(
                REMINDER_PAUSE,
                () -> topics.values().forEach(topic -> topic.cleanup().report(null)));
    }

    @Override
    public void topicChanged(Topic topic) {
        worker.execute(() -> watch(topic));
    }

    @Override
    public CompletableFuture<Void> topicDeleted(UUID id) {
        worker.execute(() -> forget(id));
        return CompletableFuture.completedFuture(null);
    }

    private void watch(Topic topic) {
        Watched watched = topics.get(topic.id());
        if (watched == null || !watched.cleanup().settings().equals(topic.settings())) {
            var cleanup = new TopicCleanup(topic.name(), topic.settings(), policies);
            watched = new Watched(cleanup, watched == null ? new LinkedHashMap<>() : watched.partitions());
            topics.put(topic.id(), watched);
        }
        for (int index = 0; index < topic.partitions().size(); index++) {
            Partition partition = partitions.find(topic.id(), index);
            if (partition != null) {
                Watch watch = watched.partitions().computeIfAbsent(index, absent -> newWatch(partition));
                watch.topic = watched.cleanup();
                watch.requestReview();
            }
        }
    }

    private Watch newWatch(Partition partition) {
        var watch = new Watch(partition, watchCount++, toReview);
        partition.watch(watch);
        return watch;
    }

    private void forget(UUID id) {
        Watched watched = topics.remove(id);
        if (watched != null) {
            for (Watch watch : watched.partitions().values()) {
                watch.topic = null;
                byDueTime.remove(watch);
            }
        }
    }

    private void tick() {
        long nowMillis = clock.millis();
        while (!byDueTime.isEmpty() && byDueTime.first().dueMillis <= nowMillis) {
            byDueTime.first().requestReview();
            byDueTime.pollFirst();
        }
        // Those that ask again meanwhile wait for the next tick.
        for (int count = toReview.size(); count > 0; count--) {
            review(toReview.remove(), nowMillis);
        }
    }

    private void review(Watch watch, long nowMillis) {
        watch.onReviewBegins();
        byDueTime.remove(watch);
        TopicCleanup topic = watch.topic;
        LogView log = watch.partition.log().view();
        int activeBytes = log.active().size();
        long reviewAfterBytes = NEVER;
        watch.dueMillis = NEVER;
        // A compaction under way asks for a review when it ends. Until then, its segments stay.
        if (topic != null && !topic.isStopped() && !watch.compacting) {
            try {
                reviewAfterBytes = clean(watch, topic, log, nowMillis);
            } catch (PolicyFailedException e) {
                topic.stop(String.valueOf(e.getMessage()), e.getCause());
            } catch (ApiException noLongerLeader) {
                // The change that took the leadership brings another review.
            }
        }
        if (watch.dueMillis != NEVER) {
            byDueTime.add(watch);
        }
        watch.restUntil(log, activeBytes, reviewAfterBytes);
    }

    /** Does what is due and sets the time of the next review. Returns the growth that calls for an earlier one. */
    private long clean(Watch watch, TopicCleanup topic, LogView log, long nowMillis) {
        Partition partition = watch.partition;
        long committedOffset = partition.highWatermark();
        List<RetentionPolicy.Segment> segments = log.segments().stream()
                .map(segment -> new RetentionPolicy.Segment(
                        segment.baseOffset(),
                        segment.endOffset(),
                        segment.size(),
                        segment.newestMillis(),
                        segment.lastAppendMillis()))
                .toList();
        Decision retention = topic.reviewRetention(segments, nowMillis);
        watch.dueMillis = retention.reviewAtMillis();
        if (retention.expiredSegments() > 0) {
            // As it was shown to the policies: the last segment may have grown since.
            long offset = segments.get(retention.expiredSegments() - 1).endOffset();
            if (offset > committedOffset) {
                return 0;
            }
            if (offset > log.startOffset()) {
                var unused = partition.deleteBefore(offset);
                watch.requestReview();
            }
        }
        if (topic.compaction() != null) {
            watch.dueMillis = Math.min(watch.dueMillis, compactIfDue(watch, topic, nowMillis));
        }
        // A closed segment that is not committed yet becomes due with a commit alone.
        return log.active().baseOffset() > committedOffset ? 0 : retention.reviewAfterBytes();
    }

    /** Returns when to look again. */
    private long compactIfDue(Watch watch, TopicCleanup topic, long nowMillis) {
        Log log = watch.partition.log();
        long rollDueMillis = topic.rules().rollDueMillis(log.view().active(), log.compaction());
        if (rollDueMillis <= nowMillis) {
            log.roll();
        }
        long dueMillis = CompactionQueue.plan(watch.partition, topic, nowMillis).dueMillis();
        if (dueMillis <= nowMillis) {
            compactions.add(watch);
            return rollDueMillis;
        }
        return Math.min(rollDueMillis, dueMillis);
    }

    @Override
    public void close() {
        worker.close();
        compactions.close();
    }
}
