package io.millrace.broker.partition;

import io.millrace.broker.cluster.ClusterView;
import io.millrace.broker.cluster.InternalTopics;
import io.millrace.broker.cluster.Topic;
import io.millrace.broker.log.state.LeaderEpochs;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;

/** Finds the partition that a request is for, or the error that sends the client to look elsewhere. Thread-safe. */
public final class Leaders {
    private final ClusterView cluster;
    private final PartitionTable table;

    public Leaders(ClusterView cluster, PartitionTable table) {
        this.cluster = cluster;
        this.table = table;
    }

    /**
     * @param expectedEpoch the leader epoch that the client knows, or a negative number if it names none
     * @throws ApiException unless this node leads the partition in that epoch
     */
    public Partition find(TopicRef ref, int index, int expectedEpoch) {
        return leaderOf(topicOf(ref, index), index, expectedEpoch);
    }

    /** As {@link #find}, for a client that means to add or delete records. */
    public Partition findToWrite(TopicRef ref, int index) {
        Topic topic = topicOf(ref, index);
        InternalTopics.refuseClient(topic.name(), "change its records");
        return leaderOf(topic, index, LeaderEpochs.NONE);
    }

    private Topic topicOf(TopicRef ref, int index) {
        Topic topic = ref.isById() ? cluster.topic(ref.id()) : cluster.topic(ref.name());
        if (topic == null && ref.isById()) {
            throw new ApiException(ErrorCode.UNKNOWN_TOPIC_ID, "No topic has this id.");
        }
        if (topic == null || index < 0 || index >= topic.partitions().size()) {
            throw new ApiException(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION, "There is no such topic or partition.");
        }
        return topic;
    }

    private Partition leaderOf(Topic topic, int index, int expectedEpoch) {
        Partition partition = table.find(topic.id(), index);
        if (partition == null) {
            throw Partition.notLeader();
        }
        partition.requireLeader(expectedEpoch);
        return partition;
    }
}
