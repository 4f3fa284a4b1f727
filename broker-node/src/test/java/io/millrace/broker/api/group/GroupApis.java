package io.millrace.broker.api.group;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.broker.SimulatedNode;
import io.millrace.broker.cluster.InternalTopics;
import io.millrace.broker.cluster.Topic;
import io.millrace.broker.partition.Partition;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.CreateTopicsRequest;
import io.millrace.protocol.message.CreateTopicsRequest.CreatableTopic;
import io.millrace.protocol.message.DeleteGroupsRequest;
import io.millrace.protocol.message.FindCoordinatorRequest;
import io.millrace.protocol.message.OffsetCommitRequest;
import io.millrace.protocol.message.OffsetCommitRequest.OffsetCommitRequestPartition;
import io.millrace.protocol.message.OffsetCommitRequest.OffsetCommitRequestTopic;
import io.millrace.protocol.message.OffsetFetchRequest;
import io.millrace.protocol.message.OffsetFetchRequest.OffsetFetchRequestTopic;
import io.millrace.protocol.message.OffsetFetchResponse;
import io.millrace.protocol.message.OffsetFetchResponse.OffsetFetchResponsePartition;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A node with a topic of two partitions, and the requests of a client that commits for both at once. */
final class GroupApis {
    static final String TOPIC = "orders";

    final SimulatedNode node;

    GroupApis(long seed, String... settings) {
        node = new SimulatedNode(seed, settings);
        var topic = new CreatableTopic().name(TOPIC).numPartitions(2).replicationFactor((short) 1);
        node.call(new CreateTopicsRequest().topics(List.of(topic)), 7);
        assertThat(node.call(new FindCoordinatorRequest().key("any"), 0).nodeId())
                .isOne();
    }

    static OffsetCommitRequest commit(String group, long offset, String metadata) {
        var partitions = Stream.of(0, 1)
                .map(index -> new OffsetCommitRequestPartition()
                        .partitionIndex(index)
                        .committedOffset(offset)
                        .committedMetadata(metadata))
                .toList();
        return new OffsetCommitRequest()
                .groupId(group)
                .topics(List.of(new OffsetCommitRequestTopic().name(TOPIC).partitions(partitions)));
    }

    CompletableFuture<ErrorCode> beginCommit(String group, long offset, String metadata) {
        return node.begin(commit(group, offset, metadata), 8)
                .thenApply(response -> ErrorCode.byCode(
                        response.topics().get(0).partitions().get(0).errorCode()));
    }

    ErrorCode commit(String group, long offset) {
        return node.await(beginCommit(group, offset, ""));
    }

    static OffsetFetchRequest fetch(String group) {
        return new OffsetFetchRequest()
                .groupId(group)
                .topics(List.of(new OffsetFetchRequestTopic().name(TOPIC).partitionIndexes(List.of(0, 1))));
    }

    ErrorCode fetchError(String group) {
        return ErrorCode.byCode(node.call(fetch(group), 7).errorCode());
    }

    /** The commit of both partitions, which must be the same. */
    long committed(String group) {
        OffsetFetchResponse response = node.call(fetch(group), 7);
        assertThat(response.errorCode()).isZero();
        List<OffsetFetchResponsePartition> partitions = response.topics().get(0).partitions();
        assertThat(partitions.get(1).committedOffset())
                .isEqualTo(partitions.get(0).committedOffset());
        return partitions.get(0).committedOffset();
    }

    CompletableFuture<ErrorCode> beginDelete(String group) {
        return node.begin(new DeleteGroupsRequest().groupsNames(List.of(group)), 2)
                .thenApply(
                        response -> ErrorCode.byCode(response.results().get(0).errorCode()));
    }

    Topic internalTopic() {
        return node.view().topic(InternalTopics.GROUPS);
    }

    Partition shardOf(String group) {
        return node.partitions().find(internalTopic().id(), Math.floorMod(group.hashCode(), InternalTopics.PARTITIONS));
    }

    void restart() {
        node.stop();
        node.start();
        node.threads.runUntilIdle();
    }
}
