package io.millrace.consumer;

import io.millrace.spi.record.TopicPartition;
import java.util.Collection;

/**
 * Told which partitions come and go. It runs on the application's thread, inside {@code poll}, {@code unsubscribe} or
 * {@code close}, and is never given an empty collection. It may commit, seek and pause. What it throws comes out of the
 * call that ran it.
 */
public interface ConsumerRebalanceListener {
    /** The last chance to commit for these partitions. They go whether or not this throws. */
    void onPartitionsRevoked(Collection<TopicPartition> partitions);

    /** Comes before any record of these partitions. If it throws, the next poll calls it again. */
    void onPartitionsAssigned(Collection<TopicPartition> partitions);

    /** The group has already given these partitions to others, so a commit would fail. */
    default void onPartitionsLost(Collection<TopicPartition> partitions) {
        onPartitionsRevoked(partitions);
    }
}
