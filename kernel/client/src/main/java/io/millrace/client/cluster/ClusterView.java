package io.millrace.client.cluster;

import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.MetadataResponse;
import io.millrace.protocol.message.MetadataResponse.MetadataResponseBroker;
import io.millrace.protocol.message.MetadataResponse.MetadataResponsePartition;
import io.millrace.protocol.message.MetadataResponse.MetadataResponseTopic;
import io.millrace.spi.record.TopicPartition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a client knows of the cluster at one time. Immutable; a change gives a new object. */
public record ClusterView(@Nullable String clusterId, Map<Integer, Node> nodes, Map<String, TopicInfo> topics) {
    static final ClusterView EMPTY = new ClusterView(null, Map.of(), Map.of());

    /** Older versions may carry a stale epoch during a reassignment. */
    private static final int FIRST_VERSION_WITH_RELIABLE_EPOCHS = 9;

    private static final int MAX_PORT = 65_535;

    /** Null until a broker has been asked about it. */
    public @Nullable TopicInfo topic(String name) {
        return topics.get(name);
    }

    public @Nullable PartitionInfo partition(String topic, int partition) {
        TopicInfo info = topics.get(topic);
        return info == null || partition < 0 || partition >= info.partitions().size()
                ? null
                : info.partitions().get(partition);
    }

    public @Nullable PartitionInfo partition(TopicPartition partition) {
        return partition(partition.topic(), partition.partition());
    }

    /** Takes a broker's answer, except where that broker knows less of a topic than this view does. */
    ClusterView updatedBy(MetadataResponse response, short version) {
        Map<Integer, Node> newNodes = new TreeMap<>();
        for (MetadataResponseBroker broker : response.brokers()) {
            if (broker.port() > 0 && broker.port() <= MAX_PORT) {
                newNodes.put(broker.nodeId(), new Node(broker.nodeId(), broker.host(), broker.port()));
            }
        }
        Map<String, TopicInfo> newTopics = new HashMap<>();
        for (MetadataResponseTopic topic : response.topics()) {
            String name = topic.name();
            if (name != null) {
                newTopics.put(name, keepNewer(read(name, topic, version, newNodes), newNodes));
            }
        }
        return new ClusterView(
                response.clusterId(), Collections.unmodifiableMap(newNodes), Collections.unmodifiableMap(newTopics));
    }

    /** This view itself unless the epoch is news. */
    ClusterView withLeader(TopicPartition partition, Node leader, int epoch) {
        TopicInfo topic = topics.get(partition.topic());
        PartitionInfo known = partition(partition);
        if (topic == null || known == null || epoch <= known.leaderEpoch()) {
            return this;
        }
        List<PartitionInfo> partitions = new ArrayList<>(topic.partitions());
        partitions.set(partition.partition(), known.withLeader(leader, epoch));
        Map<String, TopicInfo> newTopics = new HashMap<>(topics);
        newTopics.put(topic.name(), topic.withPartitions(partitions));
        return new ClusterView(clusterId, nodes, Collections.unmodifiableMap(newTopics));
    }

    private static TopicInfo read(String name, MetadataResponseTopic topic, short version, Map<Integer, Node> nodes) {
        List<PartitionInfo> partitions = new ArrayList<>();
        for (MetadataResponsePartition partition : topic.partitions()) {
            partitions.add(new PartitionInfo(
                    name,
                    partition.partitionIndex(),
                    nodes.get(partition.leaderId()),
                    version >= FIRST_VERSION_WITH_RELIABLE_EPOCHS ? partition.leaderEpoch() : PartitionInfo.NO_EPOCH,
                    List.copyOf(partition.replicaNodes()),
                    List.copyOf(partition.isrNodes())));
        }
        partitions.sort(Comparator.comparingInt(PartitionInfo::partition));
        ErrorCode error = ErrorCode.byCode(topic.errorCode());
        boolean whole = !partitions.isEmpty()
                && IntStream.range(0, partitions.size())
                        .allMatch(i -> partitions.get(i).partition() == i);
        if (error == ErrorCode.NONE && !whole) {
            error = ErrorCode.LEADER_NOT_AVAILABLE; // A wrong count would send keys to the wrong partitions.
        }
        return new TopicInfo(
                name,
                topic.topicId(),
                topic.isInternal(),
                error,
                error == ErrorCode.NONE ? List.copyOf(partitions) : List.of());
    }

    /** Without an id, a lower epoch may belong to a topic that was created anew, and must be believed. */
    private TopicInfo keepNewer(TopicInfo heard, Map<Integer, Node> newNodes) {
        TopicInfo known = topics.get(heard.name());
        if (known == null
                || heard.error() != ErrorCode.NONE
                || !heard.hasId()
                || !heard.id().equals(known.id())) {
            return heard;
        }
        List<PartitionInfo> partitions = new ArrayList<>(heard.partitions());
        for (PartitionInfo old : known.partitions()) {
            Node leader = old.leader() == null
                    ? null
                    : newNodes.getOrDefault(old.leader().id(), old.leader());
            if (old.partition() >= partitions.size()) {
                partitions.add(old.withLeader(leader, old.leaderEpoch()));
            } else if (old.leaderEpoch() > partitions.get(old.partition()).leaderEpoch()) {
                partitions.set(old.partition(), old.withLeader(leader, old.leaderEpoch()));
            }
        }
        return heard.withPartitions(partitions);
    }
}
