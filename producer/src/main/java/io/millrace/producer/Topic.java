package io.millrace.producer;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.millrace.client.cluster.PartitionInfo;
import io.millrace.client.cluster.TopicInfo;
import io.millrace.client.error.MillraceException;
import io.millrace.client.error.TimeoutException;
import io.millrace.core.OneLine;
import io.millrace.protocol.record.BatchView;
import io.millrace.spi.partitioner.Partitioner;
import io.millrace.spi.record.TopicPartition;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The partitions of one topic. Any thread may look up a queue or wait for one; the I/O thread alone changes them. Its
 * lock guards only the waiting.
 */
final class Topic {
    /** @param led the partitions that have a leader, or all if none has */
    private record Layout(List<BatchQueue> queues, List<Integer> led, List<PartitionInfo> partitions) {
        static final Layout UNKNOWN = new Layout(List.of(), List.of(), List.of());
    }

    private final String name;
    private final Shared shared;
    private final StickyChoice sticky =
            new StickyChoice(ThreadLocalRandom.current().nextLong(1L << 40));

    /** Only ever grows: a partition that was used keeps its sequence numbers. */
    private volatile List<PartitionSender> senders = List.of();

    private volatile Layout layout = Layout.UNKNOWN;
    private volatile @Nullable MillraceException failure;
    private final AtomicInteger waitingThreads = new AtomicInteger();

    /** Whether it was written to since the last look for idle topics. For the I/O thread. */
    boolean used;

    Topic(String name, Shared shared) {
        this.name = name;
        this.shared = shared;
    }

    String name() {
        return name;
    }

    List<PartitionSender> senders() {
        return senders;
    }

    List<PartitionInfo> partitions() {
        return layout.partitions();
    }

    /** Why brokers cannot describe it, if they cannot. */
    @Nullable
    MillraceException failure() {
        return failure;
    }

    /** Chooses the record's partition unless it has one. Null until that partition is known. */
    @Nullable
    BatchQueue queueFor(Draft record, Partitioner partitioner) {
        Layout known = layout;
        int count = known.queues().size();
        if (record.partition == Draft.UNPLACED && count > 0) {
            int chosen = partitioner.partition(name, record.key(), count);
            if (chosen == Partitioner.ANY) {
                chosen = known.led()
                        .get(sticky.next(
                                record.soleBatchBytes() - BatchView.HEADER_BYTES,
                                known.led().size()));
            } else if (chosen < 0 || chosen >= count) {
                throw new MillraceException("The partitioner %s chose partition %d of '%s', which has 0 to %d."
                        .formatted(partitioner.getClass().getName(), chosen, OneLine.escape(name), count - 1));
            }
            record.partition = chosen;
        }
        return count > 0 && record.partition < count ? known.queues().get(record.partition) : null;
    }

    /** Whether this partition is known or, for {@link Draft#UNPLACED}, any. */
    boolean knows(int partition) {
        return layout.queues().size() > Math.max(partition, 0);
    }

    boolean isAwaited() {
        return waitingThreads.get() > 0;
    }

    /**
     * Waits until it {@link #knows} the partition, or throws why it does not.
     *
     * @param ask tells the I/O thread, which goes on asking the cluster for as long as the topic {@link #isAwaited}
     */
    synchronized void await(int partition, long deadlineNanos, Runnable ask) throws InterruptedException {
        waitingThreads.incrementAndGet();
        try {
            ask.run();
            while (!knows(partition)) {
                shared.requireOpen();
                checkStillWorthWaiting(partition, deadlineNanos - System.nanoTime());
                NANOSECONDS.timedWait(this, deadlineNanos - System.nanoTime());
            }
        } finally {
            waitingThreads.decrementAndGet();
        }
    }

    void checkStillWorthWaiting(int partition, long leftNanos) {
        MillraceException refusal = failure;
        if (refusal != null && !refusal.isRetriable()) {
            throw refusal;
        }
        if (leftNanos <= 0) {
            int count = layout.queues().size();
            MillraceException unreachable = shared.client.cluster().lastFailure();
            String what = count == 0
                    ? "The partitions of '%s' were not known".formatted(OneLine.escape(name))
                    : "'%s' has partitions 0 to %d, and did not get partition %d"
                            .formatted(OneLine.escape(name), count - 1, partition);
            throw new TimeoutException(
                    "%s within %d ms (max.block.ms)."
                            .formatted(what, NANOSECONDS.toMillis(shared.settings.maxBlockNanos())),
                    unreachable != null ? unreachable : refusal);
        }
    }

    synchronized void wakeWaiting() {
        notifyAll();
    }

    /** A topic with an error keeps its layout, so that records queue while it is, say, created anew. */
    void update(@Nullable TopicInfo info) {
        failure = info == null ? null : info.failure();
        if (info != null && failure == null) {
            int count = info.partitions().size();
            List<PartitionSender> grown = new ArrayList<>(senders);
            while (grown.size() < count) {
                grown.add(new PartitionSender(new TopicPartition(name, grown.size()), shared));
            }
            senders = grown;
            List<Integer> led = info.partitions().stream()
                    .filter(partition -> partition.leader() != null)
                    .map(PartitionInfo::partition)
                    .toList();
            layout = new Layout(
                    grown.stream().limit(count).map(PartitionSender::queue).toList(),
                    led.isEmpty() ? IntStream.range(0, count).boxed().toList() : led,
                    info.partitions());
        }
        wakeWaiting();
    }

    /** The next record waits for a fresh layout. */
    void forgetLayout() {
        layout = Layout.UNKNOWN;
        failure = null;
    }
}
