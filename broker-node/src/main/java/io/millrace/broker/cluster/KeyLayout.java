package io.millrace.broker.cluster;

import io.millrace.broker.stored.ClusterValue;
import io.millrace.broker.stored.ControllerValue;
import io.millrace.broker.stored.NodeValue;
import io.millrace.broker.stored.PartitionValue;
import io.millrace.broker.stored.ProducerIdsValue;
import io.millrace.broker.stored.TombstoneValue;
import io.millrace.broker.stored.TopicValue;
import io.millrace.protocol.Message;
import io.millrace.protocol.StoredData;
import io.millrace.spi.metadata.Write;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;
import java.util.UUID;

/** How each fact about the cluster is written to the metadata store. {@link ClusterState} reads them back. */
public final class KeyLayout {
    public static final String CLUSTER = "cluster";
    public static final String CONTROLLER = "controller";
    static final String PRODUCER_IDS = "producer-ids";
    static final String NODES = "nodes";
    static final String TOPICS = "topics";
    static final String PARTITIONS = "partitions";
    static final String TOMBSTONES = "tombstones";

    /** Every value is written in this version, which is also the highest that can be read. */
    private static final short VERSION = 0;

    private KeyLayout() {}

    public static Write putCluster(String clusterId) {
        return put(CLUSTER, new ClusterValue().clusterId(clusterId));
    }

    public static Write putController(int nodeId, long epoch) {
        return put(CONTROLLER, new ControllerValue().nodeId(nodeId).epoch(epoch));
    }

    public static Write putNextProducerId(long id) {
        return put(PRODUCER_IDS, new ProducerIdsValue().nextId(id));
    }

    public static Write putNode(Node node) {
        return put(
                NODES + "/" + node.id(),
                new NodeValue().epoch(node.epoch()).host(node.host()).port(node.port()));
    }

    /** Makes a topic visible with so many partitions, whose keys must have been written by then. */
    public static Write putTopic(UUID id, String name, int partitionCount, TopicSettings settings) {
        List<TopicValue.Setting> overrides = settings.overrides().entrySet().stream()
                .map(override ->
                        new TopicValue.Setting().name(override.getKey()).value(override.getValue()))
                .toList();
        return put(
                topicKey(id),
                new TopicValue().name(name).partitionCount(partitionCount).overrides(overrides));
    }

    public static Write deleteTopic(UUID id) {
        return Write.delete(topicKey(id));
    }

    public static Write putPartition(UUID topicId, int index, PartitionState state) {
        return put(
                partitionKey(topicId, index),
                new PartitionValue()
                        .leader(state.leader())
                        .leaderEpoch(state.leaderEpoch())
                        .partitionEpoch(state.partitionEpoch())
                        .replicas(state.replicas())
                        .isr(state.isr()));
    }

    /** Writes the tombstone of a topic, or removes it if it has no node to wait for. */
    public static Write setTombstone(UUID topicId, Collection<Integer> awaitedNodes) {
        String key = TOMBSTONES + "/" + topicId;
        return awaitedNodes.isEmpty()
                ? Write.delete(key)
                : put(key, new TombstoneValue().awaitedNodes(List.copyOf(awaitedNodes)));
    }

    public static ControllerValue readController(ByteBuffer value) {
        return read(value, ControllerValue::read);
    }

    static String partitionKey(UUID topicId, int index) {
        return PARTITIONS + "/" + topicId + "/" + index;
    }

    static <M extends Message> M read(ByteBuffer value, Message.Reader<M> reader) {
        byte[] bytes = new byte[value.remaining()];
        value.get(bytes);
        return StoredData.decode(bytes, VERSION, reader);
    }

    private static String topicKey(UUID id) {
        return TOPICS + "/" + id;
    }

    private static Write put(String key, Message value) {
        return Write.put(key, ByteBuffer.wrap(StoredData.encode(value, VERSION)));
    }
}
