package io.millrace.client.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.protocol.Defaults;
import io.millrace.protocol.message.MetadataResponse;
import io.millrace.protocol.message.MetadataResponse.MetadataResponseBroker;
import io.millrace.protocol.message.MetadataResponse.MetadataResponsePartition;
import io.millrace.protocol.message.MetadataResponse.MetadataResponseTopic;
import io.millrace.spi.record.TopicPartition;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClusterViewTest {
    private static final short VERSION = 12;
    private static final UUID ID = new UUID(1, 1);

    private static MetadataResponse answer(UUID id, int leader, int epoch, int... partitions) {
        return new MetadataResponse()
                .brokers(Stream.of(1, 2)
                        .map(node -> new MetadataResponseBroker()
                                .nodeId(node)
                                .host("h")
                                .port(node))
                        .toList())
                .topics(List.of(new MetadataResponseTopic()
                        .name("t")
                        .topicId(id)
                        .partitions(Arrays.stream(partitions)
                                .mapToObj(index -> new MetadataResponsePartition()
                                        .partitionIndex(index)
                                        .leaderId(leader)
                                        .leaderEpoch(epoch))
                                .toList())));
    }

    private final ClusterView view = ClusterView.EMPTY.updatedBy(answer(ID, 1, 5, 1, 0), VERSION);

    @Test
    void aBrokerThatLagsTakesBackNeitherLeadersNorPartitions() {
        assertThat(view.updatedBy(answer(ID, 2, 4, 0), VERSION)).isEqualTo(view);
        assertThat(view.updatedBy(answer(ID, 2, 6, 0, 1), VERSION)
                        .partition("t", 1)
                        .leader()
                        .id())
                .isEqualTo(2);
    }

    @Test
    void k7ANewTopicIdClearsTheEpochs() {
        assertThat(view.updatedBy(answer(new UUID(2, 2), 2, 0, 0), VERSION)
                        .topic("t")
                        .partitions())
                .extracting(PartitionInfo::leaderEpoch)
                .containsExactly(0);
    }

    @Test
    void aLeaderFromAnErrorCountsOnlyWithANewerEpoch() {
        var partition = new TopicPartition("t", 0);
        var node = new Node(3, "h", 3);

        assertThat(view.withLeader(partition, node, 5)).isSameAs(view);
        assertThat(view.withLeader(partition, node, 6).partition(partition).leader())
                .isEqualTo(node);
    }

    @Test
    void oldEpochsAndIncompleteListsOfPartitionsAreNotBelieved() {
        assertThat(ClusterView.EMPTY
                        .updatedBy(answer(Defaults.ZERO_UUID, 1, 5, 0), (short) 8)
                        .partition("t", 0)
                        .leaderEpoch())
                .isEqualTo(PartitionInfo.NO_EPOCH);
        assertThat(ClusterView.EMPTY
                        .updatedBy(answer(ID, 1, 5, 0, 2), VERSION)
                        .topic("t")
                        .failure()
                        .isRetriable())
                .isTrue();
    }
}
