package io.millrace.broker.cleanup;

import io.millrace.broker.cleanup.compaction.CompactionJob;
import io.millrace.broker.cleanup.compaction.Compactor;
import io.millrace.broker.cleanup.compaction.PolicyFailedException;
import io.millrace.broker.log.LogView;
import io.millrace.broker.partition.Partition;
import io.millrace.broker.runtime.Machine;
import io.millrace.broker.runtime.Worker;
import io.millrace.core.OneLine;
import io.millrace.spi.cleanup.CompactionPolicy;
import java.io.IOException;
import java.io.SyncFailedException;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Compacts the partitions that are due, one after another, on a worker of its own. */
final class CompactionQueue implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(CompactionQueue.class);
    private static final Duration RETRY_PAUSE = Duration.ofMinutes(1);

    private final Machine machine;
    private final Compactor compactor;
    private final Worker worker;
    private volatile boolean closing;

    CompactionQueue(Machine machine, Compactor compactor) {
        this.machine = machine;
        this.compactor = compactor;
        this.worker = machine.workers().create("compactor");
    }

    static CompactionRules.Plan plan(Partition partition, TopicCleanup topic, long nowMillis) {
        long committedOffset = partition.highWatermark();
        return topic.rules()
                .plan(
                        partition.log().view(),
                        partition.log().compaction(),
                        committedOffset,
                        partition.compactedByAllReplicas(),
                        nowMillis);
    }

    /** Unless it is queued already. The partition is reviewed again afterwards. */
    void add(Watch watch) {
        if (!watch.compactionQueued) {
            watch.compactionQueued = true;
            worker.execute(() -> run(watch));
        }
    }

    private void run(Watch watch) {
        watch.compacting = true;
        boolean done = compact(watch);
        watch.compacting = false;
        watch.requestReview();
        worker.schedule(done ? Duration.ZERO : RETRY_PAUSE, () -> {
            watch.compactionQueued = false;
            watch.requestReview();
        });
    }

    /** Returns false if the disk was at fault, and trying again at once would not help. */
    private boolean compact(Watch watch) {
        TopicCleanup topic = watch.topic;
        CompactionPolicy policy = topic == null ? null : topic.compaction();
        if (topic == null || policy == null || topic.isStopped() || closing) {
            return true;
        }
        Partition partition = watch.partition;
        LogView before = partition.log().view();
        // Planned again, since it may have waited long.
        CompactionRules.Plan plan = plan(partition, topic, machine.clock().millis());
        if (plan.segments().isEmpty()) {
            return true;
        }
        var job = new CompactionJob(
                partition.log(),
                plan.segments(),
                policy,
                plan.dropTombstonesBelow(),
                topic.settings().segmentBytes(),
                topic.maxMergedSpanMillis());
        try {
            compactor.compact(job, () -> !closing && topic.equals(watch.topic) && !topic.isStopped());
        } catch (CancellationException e) {
            // The review that follows knows whether there is still something to do.
        } catch (PolicyFailedException e) {
            topic.stop(String.valueOf(e.getMessage()), e.getCause());
        } catch (SyncFailedException e) {
            machine.outage().onFailedSync(e);
        } catch (IOException e) {
            if (!partition.log().isDeleted() && partition.log().view().startOffset() == before.startOffset()) {
                LOG.error(
                        "Cannot compact topic {}, and will try again in a minute: {}",
                        topic.name(),
                        OneLine.describe(e));
                return false;
            }
        }
        return true;
    }

    @Override
    public void close() {
        closing = true;
        worker.close();
    }
}
