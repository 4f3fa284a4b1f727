package io.millrace.acceptance.support;

import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.message.CreateTopicsRequestData;
import org.apache.kafka.common.message.CreateTopicsRequestData.CreatableTopic;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchRequestData.FetchPartition;
import org.apache.kafka.common.message.FetchRequestData.FetchTopic;
import org.apache.kafka.common.message.InitProducerIdRequestData;
import org.apache.kafka.common.message.ListOffsetsRequestData;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsPartition;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsTopic;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.MetadataRequestData.MetadataRequestTopic;
import org.apache.kafka.common.message.OffsetForLeaderEpochRequestData;
import org.apache.kafka.common.message.OffsetForLeaderEpochRequestData.OffsetForLeaderPartition;
import org.apache.kafka.common.message.OffsetForLeaderEpochRequestData.OffsetForLeaderTopic;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceRequestData.PartitionProduceData;
import org.apache.kafka.common.message.ProduceRequestData.TopicProduceData;
import org.apache.kafka.common.record.internal.MemoryRecords;

/** Well-formed requests with ordinary values, for a test to send or to vary. */
public final class Requests {
    public static final short ACKS_ALL = -1;
    public static final long LATEST = -1;
    public static final long EARLIEST = -2;
    public static final int TIMEOUT_MS = 30_000;

    private static final int PARTITION_MAX_BYTES = 16 << 20;

    private Requests() {}

    /** Sends the first argument to partition 0, the second to partition 1, and so on. */
    public static ProduceRequestData produce(Topic topic, MemoryRecords... byPartition) {
        var data = new TopicProduceData().setName(topic.name()).setTopicId(topic.id());
        for (int index = 0; index < byPartition.length; index++) {
            data.partitionData().add(new PartitionProduceData().setIndex(index).setRecords(byPartition[index]));
        }
        var request = new ProduceRequestData().setAcks(ACKS_ALL).setTimeoutMs(TIMEOUT_MS);
        request.topicData().add(data);
        return request;
    }

    public static FetchPartition at(int partition, long offset) {
        return new FetchPartition()
                .setPartition(partition)
                .setFetchOffset(offset)
                .setPartitionMaxBytes(PARTITION_MAX_BYTES);
    }

    /** A fetch that does not wait and opens no session. */
    public static FetchRequestData fetch(Topic topic, FetchPartition... partitions) {
        var data =
                new FetchTopic().setTopic(topic.name()).setTopicId(topic.id()).setPartitions(List.of(partitions));
        return new FetchRequestData().setMinBytes(1).setTopics(partitions.length == 0 ? List.of() : List.of(data));
    }

    /** Makes a fetch wait for longer than a test does, so that a wake-up that is missed fails the test. */
    public static FetchRequestData waiting(FetchRequestData fetch) {
        return fetch.setMaxWaitMs((int) Server.PATIENCE.multipliedBy(2).toMillis());
    }

    public static ListOffsetsRequestData listOffsets(Topic topic, ListOffsetsPartition partition) {
        var data = new ListOffsetsTopic().setName(topic.name()).setPartitions(List.of(partition));
        return new ListOffsetsRequestData()
                .setReplicaId(-1)
                .setTimeoutMs(TIMEOUT_MS)
                .setTopics(List.of(data));
    }

    public static OffsetForLeaderEpochRequestData endOfEpoch(Topic topic, OffsetForLeaderPartition partition) {
        var request = new OffsetForLeaderEpochRequestData().setReplicaId(-1);
        request.topics().add(new OffsetForLeaderTopic().setTopic(topic.name()).setPartitions(List.of(partition)));
        return request;
    }

    /** Allows auto-creation, as every version before 4 must. */
    public static MetadataRequestData metadata(String... topics) {
        return new MetadataRequestData()
                .setTopics(Stream.of(topics)
                        .map(name -> new MetadataRequestTopic().setName(name))
                        .toList());
    }

    public static CreateTopicsRequestData createTopic(String name, int partitions) {
        var request = new CreateTopicsRequestData().setTimeoutMs(TIMEOUT_MS);
        request.topics()
                .add(new CreatableTopic()
                        .setName(name)
                        .setNumPartitions(partitions)
                        .setReplicationFactor((short) 1));
        return request;
    }

    public static InitProducerIdRequestData initProducerId() {
        return new InitProducerIdRequestData().setTransactionalId(null).setTransactionTimeoutMs(TIMEOUT_MS);
    }
}
