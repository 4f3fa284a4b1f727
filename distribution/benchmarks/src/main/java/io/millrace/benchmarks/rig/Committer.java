package io.millrace.benchmarks.rig;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** A stock consumer, in a group of its own, that commits one rising offset and waits for each answer. One thread at a time. */
public final class Committer implements AutoCloseable {
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final TopicPartition partition;
    private long offset;

    /** Has found its coordinator when this returns. */
    public Committer(GroupTopic topic, String group) {
        consumer = topic.consumer(group, "classic");
        partition = topic.partition(0);
        consumer.commitSync(Map.of(partition, new OffsetAndMetadata(offset)));
    }

    /** Returns how many commits it made, and tells of each how long it took. */
    public long commitFor(Duration length, LongConsumer tookNanos) {
        long firstOffset = offset;
        long nowNanos = System.nanoTime();
        for (long endNanos = nowNanos + length.toNanos(); nowNanos - endNanos < 0; ) {
            long sentNanos = nowNanos;
            consumer.commitSync(Map.of(partition, new OffsetAndMetadata(++offset)));
            nowNanos = System.nanoTime();
            tookNanos.accept(nowNanos - sentNanos);
        }
        return offset - firstOffset;
    }

    /** Checks that the broker has the last commit. */
    @Override
    public void close() {
        try (consumer) {
            OffsetAndMetadata stored = consumer.committed(Set.of(partition)).get(partition);
            if (stored == null || stored.offset() != offset) {
                throw new IllegalStateException(
                        "The last commit was %d, but the broker has %s.".formatted(offset, stored));
            }
        }
    }
}
