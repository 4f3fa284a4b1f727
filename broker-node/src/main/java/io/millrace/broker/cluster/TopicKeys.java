package io.millrace.broker.cluster;

import io.millrace.broker.stored.PartitionValue;
import io.millrace.broker.stored.TopicValue;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What the store holds under one topic id, which need not yet, or still, be a topic. Owned by the metadata worker. */
final class TopicKeys {
    private record Header(String name, int partitionCount, TopicSettings settings) {}

    private final UUID id;
    private final NavigableMap<Integer, PartitionState> partitions = new TreeMap<>();
    private @Nullable Header header;

    TopicKeys(UUID id) {
        this.id = id;
    }

    void setTopic(@Nullable ByteBuffer value, TopicSettings defaults) {
        if (value == null) {
            header = null;
            return;
        }
        TopicValue topic = KeyLayout.read(value, TopicValue::read);
        Map<String, String> overrides = new HashMap<>();
        topic.overrides().forEach(setting -> overrides.put(setting.name(), setting.value()));
        TopicSettings base = TopicNames.isInternal(topic.name()) ? InternalTopics.defaults() : defaults;
        header = new Header(topic.name(), topic.partitionCount(), base.withOverrides(overrides));
    }

    void setPartition(int index, @Nullable ByteBuffer value) {
        if (value == null) {
            partitions.remove(index);
            return;
        }
        PartitionValue stored = KeyLayout.read(value, PartitionValue::read);
        partitions.put(
                index,
                new PartitionState(
                        stored.leader(),
                        stored.leaderEpoch(),
                        stored.partitionEpoch(),
                        stored.replicas(),
                        stored.isr()));
    }

    boolean isEmpty() {
        return header == null && partitions.isEmpty();
    }

    @Nullable
    Topic toTopic() {
        if (header == null) {
            return null;
        }
        List<PartitionState> counted =
                List.copyOf(partitions.subMap(0, header.partitionCount()).values());
        if (counted.size() != header.partitionCount()) {
            throw new MetadataException(
                    "The metadata store has only %d of the %d partitions of topic '%s'. Restore it from a backup."
                            .formatted(counted.size(), header.partitionCount(), header.name()));
        }
        return new Topic(id, header.name(), header.settings(), counted);
    }

    boolean hasLeftovers() {
        return partitions.ceilingKey(partitionCount()) != null;
    }

    /** Partition keys of a deleted topic, or of a creation or growth that has not finished. */
    List<String> leftovers() {
        return partitions.tailMap(partitionCount()).keySet().stream()
                .map(index -> KeyLayout.partitionKey(id, index))
                .toList();
    }

    private int partitionCount() {
        return header == null ? 0 : header.partitionCount();
    }
}
