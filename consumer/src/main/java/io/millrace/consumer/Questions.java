package io.millrace.consumer;

import io.millrace.client.cluster.ClusterTracker;
import io.millrace.client.cluster.ClusterView;
import io.millrace.client.cluster.PartitionInfo;
import io.millrace.client.cluster.TopicInfo;
import io.millrace.client.error.BrokerException;
import io.millrace.consumer.fetch.OffsetLookups.Found;
import io.millrace.consumer.group.Group;
import io.millrace.consumer.runtime.Monitor;
import io.millrace.consumer.runtime.TopicWatch.Interest;
import io.millrace.protocol.ErrorCode;
import io.millrace.spi.record.OffsetAndMetadata;
import io.millrace.spi.record.TopicPartition;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The calls that wait for an answer from the cluster. Owned by the thread that polls. */
final class Questions {
    private final Engine engine;
    private final Monitor monitor;

    Questions(Engine engine) {
        this.engine = engine;
        monitor = engine.monitor;
    }

    static void check(TopicPartition partition) {
        ClusterTracker.checkTopicName(partition.topic());
        if (partition.partition() < 0) {
            throw new IllegalArgumentException("%s does not exist: partitions count from 0.".formatted(partition));
        }
    }

    long position(TopicPartition partition, long deadlineNanos) {
        synchronized (monitor) {
            engine.feeds.start();
            monitor.await(() -> hasPosition(partition), deadlineNanos, "the position of " + partition);
            return engine.feeds.position(partition);
        }
    }

    Map<TopicPartition, @Nullable OffsetAndMetadata> committed(Set<TopicPartition> partitions, long deadlineNanos) {
        Group group = engine.requireGroup();
        return askEach(
                partitions,
                group.committed()::lookUp,
                commit -> commit.orElse(null),
                deadlineNanos,
                "committed offsets");
    }

    /** @param edge the start or the end, as a lookup's timestamp */
    Map<TopicPartition, Long> offsets(Collection<TopicPartition> partitions, long edge, long deadlineNanos) {
        return askEach(
                Set.copyOf(partitions),
                partition -> engine.lookups.lookUp(partition, edge),
                Found::offset,
                deadlineNanos,
                "offsets");
    }

    Map<TopicPartition, @Nullable OffsetAndTimestamp> offsetsForTimes(
            Map<TopicPartition, Long> times, long deadlineNanos) {
        if (times.values().stream().anyMatch(time -> time < 0)) {
            throw new IllegalArgumentException("A time cannot be negative, but these are " + times + ".");
        }
        return askEach(
                times.keySet(),
                partition -> engine.lookups.lookUp(partition, times.getOrDefault(partition, 0L)),
                Questions::atTime,
                deadlineNanos,
                "offsets");
    }

    List<PartitionInfo> partitionsFor(String name, long deadlineNanos) {
        ClusterTracker.checkTopicName(name);
        TopicInfo topic = freshView(interest -> interest.watch(Set.of(name)), deadlineNanos)
                .topic(name);
        BrokerException failure = topic == null ? null : topic.failure();
        if (failure != null && failure.error() != ErrorCode.UNKNOWN_TOPIC_OR_PARTITION) {
            throw failure;
        }
        return topic == null ? List.of() : topic.partitions();
    }

    Map<String, List<PartitionInfo>> listTopics(long deadlineNanos) {
        Map<String, List<PartitionInfo>> topics = new TreeMap<>();
        freshView(Interest::watchAll, deadlineNanos)
                .topics()
                .forEach((name, topic) -> topics.put(name, topic.partitions()));
        return topics;
    }

    private boolean hasPosition(TopicPartition partition) {
        if (engine.feeds.position(partition) >= 0) {
            return true;
        }
        engine.gaps.requireStart(partition);
        monitor.throwReported();
        return false;
    }

    private ClusterView freshView(Consumer<Interest> topics, long deadlineNanos) {
        synchronized (monitor) {
            try (Interest interest = engine.topics.newInterest()) {
                topics.accept(interest);
                monitor.await(interest::isFresh, deadlineNanos, "the cluster's metadata");
                return interest.view();
            }
        }
    }

    private <A, R extends @Nullable Object> Map<TopicPartition, R> askEach(
            Set<TopicPartition> partitions,
            Function<TopicPartition, CompletableFuture<A>> question,
            Function<A, R> reading,
            long deadlineNanos,
            String what) {
        partitions.forEach(Questions::check);
        Map<TopicPartition, CompletableFuture<A>> open = new HashMap<>();
        Map<TopicPartition, R> answers = new HashMap<>();
        synchronized (monitor) {
            try (Interest interest = engine.topics.newInterest()) {
                interest.watch(partitions.stream().map(TopicPartition::topic).toList());
                partitions.forEach(partition -> open.put(partition, question.apply(partition)));
                open.forEach((partition, answer) ->
                        answers.put(partition, reading.apply(monitor.await(answer, deadlineNanos, what))));
            } finally {
                open.values().forEach(answer -> answer.cancel(false));
            }
        }
        return answers;
    }

    private static @Nullable OffsetAndTimestamp atTime(Found found) {
        Optional<Integer> epoch = Optional.of(found.leaderEpoch()).filter(known -> known >= 0);
        return found.offset() < 0 ? null : new OffsetAndTimestamp(found.offset(), found.timestamp(), epoch);
    }
}
