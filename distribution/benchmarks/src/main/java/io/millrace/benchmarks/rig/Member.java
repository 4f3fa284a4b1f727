package io.millrace.benchmarks.rig;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** A stock consumer that takes part in its group on a thread of its own. It fetches nothing, so that only groups count. */
public final class Member {
    private static final Duration POLL = Duration.ofSeconds(1);

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final String topic;
    private final Set<TopicPartition> owned = ConcurrentHashMap.newKeySet();
    private CompletableFuture<Void> running = CompletableFuture.completedFuture(null);
    private volatile int generation;
    private volatile boolean stopping;

    Member(KafkaConsumer<byte[], byte[]> consumer, String topic) {
        this.consumer = consumer;
        this.topic = topic;
    }

    public void start() {
        running = CompletableFuture.runAsync(this::run, task -> new Thread(task, "member").start());
    }

    private void run() {
        try (consumer) {
            consumer.subscribe(List.of(topic), new Listener());
            while (!stopping) {
                consumer.poll(POLL);
            }
        }
    }

    private final class Listener implements ConsumerRebalanceListener {
        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            consumer.pause(partitions);
            generation = consumer.groupMetadata().generationId();
            owned.addAll(partitions);
        }

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            owned.removeAll(partitions);
        }
    }

    Set<TopicPartition> owned() {
        if (running.isCompletedExceptionally()) {
            running.join();
        }
        return owned;
    }

    /** In a classic group, the number of rebalances that there have been. */
    public int generation() {
        return generation;
    }

    CompletableFuture<Void> stop() {
        stopping = true;
        return running;
    }
}
