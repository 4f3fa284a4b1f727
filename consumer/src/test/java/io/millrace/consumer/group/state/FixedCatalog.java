package io.millrace.consumer.group.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.spi.record.TopicPartition;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/** The topics of a test, which every member sees at once. */
final class FixedCatalog implements Catalog {
    final Map<String, Integer> counts = new TreeMap<>();

    static UUID idOf(String topic) {
        return UUID.nameUUIDFromBytes(topic.getBytes(UTF_8));
    }

    Set<TopicPartition> partitionsOf(Set<String> topics) {
        Set<TopicPartition> partitions = new HashSet<>();
        for (String topic : topics) {
            for (int index = 0; index < partitionCount(topic); index++) {
                partitions.add(new TopicPartition(topic, index));
            }
        }
        return partitions;
    }

    @Override
    public String nameOf(UUID topicId) {
        return counts.keySet().stream()
                .filter(topic -> idOf(topic).equals(topicId))
                .findAny()
                .orElse(null);
    }

    @Override
    public int partitionCount(String topic) {
        return counts.getOrDefault(topic, 0);
    }

    @Override
    public void refresh(Set<String> topics) {}

    @Override
    public boolean isFresh() {
        return true;
    }
}
