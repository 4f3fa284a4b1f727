package io.millrace.broker.group.state;

import io.millrace.broker.cluster.ClusterView;
import io.millrace.broker.cluster.Node;
import io.millrace.broker.cluster.PartitionState;
import io.millrace.broker.cluster.Topic;
import io.millrace.broker.cluster.TopicSettings;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;

/** The topics of a cluster, changed by the test. */
final class FakeTopics implements ClusterView {
    private final TreeMap<String, Topic> byName = new TreeMap<>();
    private long version;
    int listings;

    /** Creates a topic, or grows it. */
    Topic put(String name, int partitions) {
        Topic old = byName.get(name);
        var topic = new Topic(
                old == null ? new UUID(1, ++version) : old.id(),
                name,
                TopicSettings.defaults(Map.of()),
                Collections.nCopies(partitions, PartitionState.initial(List.of(1))));
        byName.put(name, topic);
        version++;
        return topic;
    }

    void delete(String name) {
        byName.remove(name);
        version++;
    }

    long version() {
        return version;
    }

    List<TopicPartition> partitionsOf(String name) {
        Topic topic = byName.get(name);
        return IntStream.range(0, topic == null ? 0 : topic.partitions().size())
                .mapToObj(index -> new TopicPartition(topic.id(), index))
                .toList();
    }

    @Override
    public Topic topic(String name) {
        return byName.get(name);
    }

    @Override
    public Topic topic(UUID id) {
        return byName.values().stream()
                .filter(topic -> topic.id().equals(id))
                .findAny()
                .orElse(null);
    }

    @Override
    public Collection<Topic> topicsFrom(String firstName) {
        listings++;
        return byName.tailMap(firstName, true).values();
    }

    @Override
    public List<Node> nodes() {
        return List.of();
    }

    @Override
    public String clusterId() {
        return "cluster";
    }

    @Override
    public int controllerId() {
        return NO_CONTROLLER;
    }
}
