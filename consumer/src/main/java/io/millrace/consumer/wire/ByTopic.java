package io.millrace.consumer.wire;

import io.millrace.spi.record.TopicPartition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Nests partitions under their topics. */
public final class ByTopic {
    public static final Comparator<TopicPartition> ORDER =
            Comparator.comparing(TopicPartition::topic).thenComparingInt(TopicPartition::partition);

    private ByTopic() {}

    /** Sorted, so that the same partitions always give the same bytes. */
    public static <P, T> List<T> group(
            Collection<TopicPartition> partitions,
            Function<TopicPartition, P> partitionEntry,
            BiFunction<String, List<P>, T> topicEntry) {
        Map<String, List<P>> topics = new LinkedHashMap<>();
        partitions.stream()
                .sorted(ORDER)
                .forEach(partition -> topics.computeIfAbsent(partition.topic(), topic -> new ArrayList<>())
                        .add(partitionEntry.apply(partition)));
        return topics.entrySet().stream()
                .map(topic -> topicEntry.apply(topic.getKey(), topic.getValue()))
                .toList();
    }
}
