package io.millrace.producer;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.millrace.client.cluster.ClusterTracker;
import io.millrace.client.error.InterruptException;
import io.millrace.client.error.TimeoutException;
import io.millrace.core.OneLine;
import io.millrace.spi.partitioner.Partitioner;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Puts records into the queues of their partitions, on the threads that send them. Thread-safe. */
final class Accumulator {
    private final Shared shared;
    private final Partitioner partitioner;
    private final Map<String, Topic> topics = new ConcurrentHashMap<>();
    private final Queue<Topic> asked = new ConcurrentLinkedQueue<>();
    private final long maxRecordBytes;

    Accumulator(Shared shared, Partitioner partitioner) {
        this.shared = shared;
        this.partitioner = partitioner;
        maxRecordBytes = Math.min(shared.settings.maxRequestBytes(), shared.pool.capacityBytes());
    }

    Collection<Topic> topics() {
        return topics.values();
    }

    Topic topic(String name) {
        Topic known = topics.get(name);
        if (known != null) {
            return known;
        }
        ClusterTracker.checkTopicName(name);
        return topics.computeIfAbsent(name, absent -> new Topic(name, shared));
    }

    /** For the I/O thread: the next topic of which a thread wanted to know more. */
    @Nullable
    Topic pollAsked() {
        return asked.poll();
    }

    /**
     * Never waits.
     *
     * @param accepted whether the producer took the record earlier, so that closing must not refuse it
     * @return null if the partition is not yet known, or memory is short
     */
    @Nullable
    Receipt tryAppend(Topic topic, Draft record, @Nullable Callback callback, boolean accepted) {
        checkSize(topic, record);
        BatchQueue queue = topic.queueFor(record, partitioner);
        return queue == null ? null : queue.tryAppend(record, callback, accepted);
    }

    /** Waits for the partition and for memory, together for {@code max.block.ms} at most. */
    Receipt append(Topic topic, Draft record, @Nullable Callback callback) {
        Receipt receipt = tryAppend(topic, record, callback, false);
        return receipt != null ? receipt : appendSlowly(topic, record, callback);
    }

    void awaitPartition(Topic topic, int partition, long deadlineNanos) {
        if (!topic.knows(partition)) {
            try {
                topic.await(partition, deadlineNanos, () -> {
                    asked.add(topic);
                    shared.client.io().wakeUp();
                });
            } catch (InterruptedException e) {
                throw new InterruptException("the partitions of '" + OneLine.escape(topic.name()) + "'", e);
            }
        }
    }

    void checkSize(Topic topic, Draft record) {
        if (record.soleBatchBytes() > maxRecordBytes) {
            String key = maxRecordBytes == shared.settings.maxRequestBytes()
                    ? ProducerConfig.MAX_REQUEST_SIZE_CONFIG
                    : ProducerConfig.BUFFER_MEMORY_CONFIG;
            throw new RecordTooLargeException(topic.name(), record.soleBatchBytes(), key + " (" + maxRecordBytes + ")");
        }
    }

    TimeoutException outOfMemory() {
        return new TimeoutException(
                "buffer.memory (%d bytes) stayed full for %d ms (max.block.ms). Brokers take records more slowly than they are sent."
                        .formatted(shared.pool.capacityBytes(), NANOSECONDS.toMillis(shared.settings.maxBlockNanos())),
                shared.client.cluster().lastFailure());
    }

    /** Waits for the outcome of every record that is queued now. */
    void awaitQueued() throws InterruptedException {
        List<Outcome> last = new ArrayList<>();
        for (Topic topic : topics()) {
            for (PartitionSender partition : topic.senders()) {
                Outcome outcome = partition.queue().lastOutcome();
                if (outcome != null) {
                    last.add(outcome);
                }
            }
        }
        for (Outcome outcome : last) {
            outcome.await(Integer.MAX_VALUE, Long.MAX_VALUE);
        }
    }

    private Receipt appendSlowly(Topic topic, Draft record, @Nullable Callback callback) {
        long deadlineNanos = System.nanoTime() + shared.settings.maxBlockNanos();
        try {
            while (true) {
                awaitPartition(topic, record.partition, deadlineNanos);
                Receipt receipt = tryAppend(topic, record, callback, false);
                if (receipt != null) {
                    return receipt;
                }
                if (record.claimedPages == 0) {
                    awaitMemory(record, deadlineNanos);
                }
            }
        } finally {
            shared.pool.refund(record.claimedPages);
            record.claimedPages = 0;
        }
    }

    /** Claims enough for a batch of its own, which is at least what the record needs in any other. */
    private void awaitMemory(Draft record, long deadlineNanos) {
        int pages = Page.countFor(record.soleBatchBytes());
        shared.beginHurry();
        try {
            if (!shared.pool.claim(pages, deadlineNanos - System.nanoTime())) {
                throw outOfMemory();
            }
            record.claimedPages = pages;
        } catch (InterruptedException e) {
            throw new InterruptException("room in buffer.memory", e);
        } finally {
            shared.endHurry();
        }
    }
}
