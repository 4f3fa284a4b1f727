package io.millrace.acceptance.groups;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;

/** A stock consumer on a thread of its own, which commits what it has read after every poll. */
final class Member implements ConsumerRebalanceListener {
    private final Group group;
    private final KafkaConsumer<String, String> consumer;
    private final Set<TopicPartition> owned = ConcurrentHashMap.newKeySet();
    private final List<TopicPartition> givenUp = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Void> running;
    private volatile boolean stopping;

    Member(
            Group group,
            KafkaConsumer<String, String> consumer,
            BiConsumer<KafkaConsumer<String, String>, ConsumerRebalanceListener> subscribe) {
        this.group = group;
        this.consumer = consumer;
        subscribe.accept(consumer, this);
        running = CompletableFuture.runAsync(this::run, task -> new Thread(task, "member").start());
    }

    private void run() {
        try (consumer) {
            boolean isAllCommitted = true;
            while (!stopping) {
                ConsumerRecords<String, String> records = consumer.poll(Duration.ofMillis(20));
                records.forEach(record -> group.onRead(record.value()));
                isAllCommitted = (isAllCommitted && records.isEmpty()) || commit();
            }
        }
    }

    private boolean commit() {
        try {
            consumer.commitSync();
            return true;
        } catch (RebalanceInProgressException untilTheNextPoll) {
            return false;
        }
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        partitions.forEach(group::onTaken);
        owned.addAll(partitions);
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        givenUp.addAll(partitions);
        owned.removeAll(partitions);
        partitions.forEach(group::onGivenUp);
    }

    Set<TopicPartition> owned() {
        if (running.isCompletedExceptionally()) {
            running.join();
        }
        return Set.copyOf(owned);
    }

    /** Every partition that it ever had to give up, in order. */
    List<TopicPartition> givenUp() {
        return givenUp;
    }

    CompletableFuture<Void> beginStop() {
        stopping = true;
        return running;
    }
}
