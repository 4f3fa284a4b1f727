package io.millrace.consumer;

import io.millrace.client.cluster.PartitionInfo;
import io.millrace.consumer.batch.RecordView;
import io.millrace.spi.record.OffsetAndMetadata;
import io.millrace.spi.record.TopicPartition;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads topics, with the methods of Kafka's consumer. One thread at a time may use it; only {@link #wakeup} is for any
 * thread. A method without a time-out waits for at most {@code default.api.timeout.ms}.
 *
 * <p>A record is committed automatically only once the application has had it and has called {@code poll} again.
 */
public interface Consumer<K, V> extends AutoCloseable {
    default void subscribe(Collection<String> topics) {
        subscribe(topics, null);
    }

    /** Replaces the subscription; the next poll joins the group. No topics is the same as {@link #unsubscribe}. */
    void subscribe(Collection<String> topics, @Nullable ConsumerRebalanceListener listener);

    default void subscribe(Pattern topics) {
        subscribe(topics, null);
    }

    /** Subscribes to every topic whose whole name matches, now or later. */
    void subscribe(Pattern topics, @Nullable ConsumerRebalanceListener listener);

    /** Reads exactly these partitions, without joining a group. Those that it has already keep their positions. */
    void assign(Collection<TopicPartition> partitions);

    /** Gives up all partitions, subscribed or assigned, and commits as {@link #close} does. */
    void unsubscribe();

    Set<String> subscription();

    Set<TopicPartition> assignment();

    /**
     * Declares the records of the last poll processed, and returns the next ones as soon as there are any. It may run
     * past the time-out while it hands partitions over.
     */
    ConsumerRecords<K, V> poll(Duration timeout);

    /**
     * Like {@link #poll}, for bulk readers: shows each record to a visitor where it lies, with no deserializer, no
     * interceptor and no allocation. If the visitor throws, its record is the first of the next poll.
     *
     * @param visitor must not keep the view or its buffers, nor call this consumer
     * @return how many records were visited
     */
    int pollBatch(Duration timeout, java.util.function.Consumer<? super RecordView> visitor);

    /** Commits all that polls have returned. */
    void commitSync();

    void commitSync(Duration timeout);

    /** @param offsets of the next record to read in each partition */
    void commitSync(Map<TopicPartition, OffsetAndMetadata> offsets);

    void commitSync(Map<TopicPartition, OffsetAndMetadata> offsets, Duration timeout);

    /** Begins to commit all that polls have returned. It is retried, yet never overwrites a later commit. */
    default void commitAsync() {
        commitAsync(null);
    }

    void commitAsync(@Nullable OffsetCommitCallback callback);

    void commitAsync(Map<TopicPartition, OffsetAndMetadata> offsets, @Nullable OffsetCommitCallback callback);

    void seek(TopicPartition partition, long offset);

    /** With a leader epoch, a truncation of the log since that offset was read is noticed. */
    void seek(TopicPartition partition, OffsetAndMetadata offset);

    /** @param partitions empty for all that are assigned */
    void seekToBeginning(Collection<TopicPartition> partitions);

    /** @param partitions empty for all that are assigned */
    void seekToEnd(Collection<TopicPartition> partitions);

    void pause(Collection<TopicPartition> partitions);

    void resume(Collection<TopicPartition> partitions);

    Set<TopicPartition> paused();

    /** The offset at which the next poll goes on. */
    long position(TopicPartition partition);

    long position(TopicPartition partition, Duration timeout);

    /** How far the position is behind the end, as of the last fetch. Empty before the first. */
    OptionalLong currentLag(TopicPartition partition);

    /** A partition without a commit maps to null. */
    Map<TopicPartition, @Nullable OffsetAndMetadata> committed(Set<TopicPartition> partitions);

    Map<TopicPartition, @Nullable OffsetAndMetadata> committed(Set<TopicPartition> partitions, Duration timeout);

    Map<TopicPartition, Long> beginningOffsets(Collection<TopicPartition> partitions);

    Map<TopicPartition, Long> beginningOffsets(Collection<TopicPartition> partitions, Duration timeout);

    /** Under {@code read_committed}, a partition ends where its first open transaction begins. */
    Map<TopicPartition, Long> endOffsets(Collection<TopicPartition> partitions);

    Map<TopicPartition, Long> endOffsets(Collection<TopicPartition> partitions, Duration timeout);

    /** A partition without a record at or after its time maps to null. */
    Map<TopicPartition, @Nullable OffsetAndTimestamp> offsetsForTimes(Map<TopicPartition, Long> times);

    Map<TopicPartition, @Nullable OffsetAndTimestamp> offsetsForTimes(
            Map<TopicPartition, Long> times, Duration timeout);

    /** Empty if there is no such topic. */
    List<PartitionInfo> partitionsFor(String topic);

    List<PartitionInfo> partitionsFor(String topic, Duration timeout);

    Map<String, List<PartitionInfo>> listTopics();

    Map<String, List<PartitionInfo>> listTopics(Duration timeout);

    /** From any thread. Makes the call that waits now, or else the next one that may, throw a {@code WakeupException}. */
    void wakeup();

    /**
     * Finishes pending commits and leaves the group, within 30 s. It cannot tell whether an exception brought the
     * application here, so it does not commit the records of the last poll: call {@link #commitSync()} first for that.
     */
    @Override
    void close();

    void close(Duration timeout);
}
