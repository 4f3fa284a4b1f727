package io.millrace.broker.group.state;

import io.millrace.broker.cluster.ClusterView;
import io.millrace.broker.cluster.Topic;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;

/** By topic id, so that a topic made again under its name inherits no owner and no commit. */
public record TopicPartition(UUID topicId, int index) implements Comparable<TopicPartition> {
    @Override
    public int compareTo(TopicPartition other) {
        int byTopic = topicId.compareTo(other.topicId);
        return byTopic != 0 ? byTopic : Integer.compare(index, other.index);
    }

    /** Makes one item for each topic of some sorted partitions, as messages list them. */
    public static <T> List<T> byTopic(Collection<TopicPartition> sorted, BiFunction<UUID, List<Integer>, T> item) {
        Map<UUID, List<Integer>> indexes = new LinkedHashMap<>();
        for (TopicPartition partition : sorted) {
            indexes.computeIfAbsent(partition.topicId, id -> new ArrayList<>()).add(partition.index);
        }
        List<T> items = new ArrayList<>(indexes.size());
        indexes.forEach((topicId, ofTopic) -> items.add(item.apply(topicId, ofTopic)));
        return items;
    }

    /** As {@link #byTopic}, but leaves out the topics that have been deleted. */
    static <T> List<T> byExistingTopic(
            Collection<TopicPartition> sorted, ClusterView view, BiFunction<Topic, List<Integer>, T> item) {
        return byTopic(
                        sorted,
                        (topicId, indexes) ->
                                Optional.ofNullable(view.topic(topicId)).map(topic -> item.apply(topic, indexes)))
                .stream()
                .flatMap(Optional::stream)
                .toList();
    }

    /** The reverse of {@link #byTopic}. */
    public static <T> NavigableSet<TopicPartition> setOf(
            List<T> items, Function<T, UUID> topicId, Function<T, List<Integer>> indexes) {
        NavigableSet<TopicPartition> partitions = new TreeSet<>();
        for (T item : items) {
            UUID id = topicId.apply(item);
            indexes.apply(item).forEach(index -> partitions.add(new TopicPartition(id, index)));
        }
        return partitions;
    }
}
