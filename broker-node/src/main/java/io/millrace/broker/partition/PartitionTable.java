package io.millrace.broker.partition;

import io.millrace.broker.cluster.ClusterListener;
import io.millrace.broker.cluster.PartitionState;
import io.millrace.broker.cluster.Topic;
import io.millrace.broker.log.LogId;
import io.millrace.broker.log.LogStore;
import java.util.Arrays;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The replicas on this node, kept in step with the cluster by the metadata worker and read by any thread. */
public final class PartitionTable implements ClusterListener {
    private static final @Nullable Partition[] NONE = {};

    private final int nodeId;
    private final LogStore store;
    private final Map<UUID, @Nullable Partition[]> byTopic = new ConcurrentHashMap<>();

    public PartitionTable(int nodeId, LogStore store) {
        this.nodeId = nodeId;
        this.store = store;
    }

    /** Null if this node holds no replica of the partition. */
    public @Nullable Partition find(UUID topicId, int index) {
        @Nullable Partition[] partitions = byTopic.getOrDefault(topicId, NONE);
        return index >= 0 && index < partitions.length ? partitions[index] : null;
    }

    @Override
    public void topicChanged(Topic topic) {
        @Nullable
        Partition[] partitions = Arrays.copyOf(
                byTopic.getOrDefault(topic.id(), NONE), topic.partitions().size());
        for (int index = 0; index < partitions.length; index++) {
            PartitionState state = topic.partitions().get(index);
            Partition partition = partitions[index];
            if (partition == null && state.replicas().contains(nodeId)) {
                partition = new Partition(store.open(new LogId(topic.id(), index)), store, topic.settings());
                partitions[index] = partition;
            }
            if (partition != null) {
                partition.update(nodeId, state, topic.settings());
            }
        }
        byTopic.put(topic.id(), partitions);
    }

    @Override
    public CompletableFuture<Void> topicDeleted(UUID id) {
        for (Partition partition : byTopic.getOrDefault(id, NONE)) {
            if (partition != null) {
                partition.retire();
            }
        }
        byTopic.remove(id);
        return store.delete(id);
    }
}
