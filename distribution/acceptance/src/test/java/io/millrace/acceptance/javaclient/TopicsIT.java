package io.millrace.acceptance.javaclient;

import static io.millrace.acceptance.support.Server.onceAnswered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.millrace.acceptance.support.Connection;
import io.millrace.acceptance.support.RawPartition;
import io.millrace.acceptance.support.Responses;
import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.SharedServer;
import io.millrace.acceptance.support.Texts;
import io.millrace.acceptance.support.Topic;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.CreatePartitionsOptions;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.DescribeClusterResult;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.LogDirDescription;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicCollection;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.InvalidPartitionsException;
import org.apache.kafka.common.errors.InvalidReplicaAssignmentException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicIdException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@ExtendWith(SharedServer.class)
record TopicsIT(Server server) {
    @Test
    void describesTheClusterAsOneNodeThatLeadsEverything() throws Exception {
        Topic topic = server.createTopic(3);
        DescribeClusterResult cluster = server.admin().describeCluster();
        Node node = Responses.only(cluster.nodes().get());

        assertThat(node.host() + ":" + node.port()).isEqualTo(server.address());
        assertThat(cluster.controller().get()).isEqualTo(node);
        assertThat(cluster.clusterId().get()).isNotBlank();
        assertThat(server.describe(topic.name()).partitions()).hasSize(3).allSatisfy(partition -> {
            assertThat(partition.leader()).isEqualTo(node);
            assertThat(partition.replicas()).containsExactly(node);
            assertThat(partition.isr()).containsExactly(node);
        });
    }

    @Test
    void describesATopicByIdAndInPages() throws Exception {
        Topic topic = server.createTopic(7);
        var inPages = new DescribeTopicsOptions().partitionSizeLimitPerResponse(2);

        var byId = server.admin().describeTopics(TopicCollection.ofTopicIds(List.of(topic.id())));
        var paged = server.admin().describeTopics(List.of(topic.name()), inPages);

        assertThat(byId.allTopicIds().get().get(topic.id()).name()).isEqualTo(topic.name());
        assertThat(paged.allTopicNames().get().get(topic.name()).partitions())
                .extracting(TopicPartitionInfo::partition)
                .containsExactly(0, 1, 2, 3, 4, 5, 6);
    }

    @Test
    void createsWithDefaultCountsOrWithAGivenAssignment() throws Exception {
        List<Integer> here = List.of(nodeId());

        Topic byDefault = server.createTopic(new NewTopic(Topic.uniqueName(), Optional.empty(), Optional.empty()));
        Topic assigned = server.createTopic(new NewTopic(Topic.uniqueName(), Map.of(0, here, 1, here)));

        assertThat(server.describe(byDefault.name()).partitions()).hasSize(1);
        assertThat(server.describe(assigned.name()).partitions()).hasSize(2);
    }

    @Test
    void servesATopicWithTheLongestName() throws Exception {
        Topic topic = server.createTopic(
                new NewTopic((Topic.uniqueName() + "x".repeat(249)).substring(0, 249), 1, (short) 1));

        server.write(topic.partition(0), List.of("stored"));

        assertThat(server.readValues(topic.partition(0))).containsExactly("stored");
    }

    static Stream<Arguments> impossibleTopics() {
        return Stream.of(
                arguments(new NewTopic("no-partitions", 0, (short) 1), InvalidPartitionsException.class),
                arguments(new NewTopic("no-replicas", 1, (short) 0), InvalidReplicationFactorException.class),
                arguments(
                        new NewTopic("more-replicas-than-nodes", 1, (short) 2),
                        InvalidReplicationFactorException.class),
                arguments(
                        new NewTopic("unknown-node", Map.of(0, List.of(99))), InvalidReplicaAssignmentException.class),
                arguments(new NewTopic("../escape", 1, (short) 1), InvalidTopicException.class),
                arguments(new NewTopic("..", 1, (short) 1), InvalidTopicException.class),
                arguments(new NewTopic("two\nlines", 1, (short) 1), InvalidTopicException.class),
                arguments(new NewTopic("x".repeat(250), 1, (short) 1), InvalidTopicException.class));
    }

    @ParameterizedTest
    @MethodSource("impossibleTopics")
    void refusesAnImpossibleTopicAndCreatesTheOthersInTheRequest(
            NewTopic impossible, Class<? extends Throwable> refusal) throws Exception {
        var possible = new NewTopic(Topic.uniqueName(), 1, (short) 1);

        var results = server.admin().createTopics(List.of(impossible, possible)).values();

        assertThatThrownBy(() -> results.get(impossible.name()).get()).hasCauseInstanceOf(refusal);
        results.get(possible.name()).get();
        onceAnswered(
                () -> assertThat(server.topicNames()).contains(possible.name()).doesNotContain(impossible.name()));
    }

    @Test
    void refusesANameThatIsTakenOrDiffersOnlyInDotsAndUnderscores() throws Exception {
        String stem = Topic.uniqueName();
        server.createTopic(new NewTopic(stem + ".a", 1, (short) 1));

        assertThatThrownBy(() -> server.createTopic(new NewTopic(stem + ".a", 1, (short) 1)))
                .hasCauseInstanceOf(TopicExistsException.class);
        assertThatThrownBy(() -> server.createTopic(new NewTopic(stem + "_a", 1, (short) 1)))
                .hasCauseInstanceOf(InvalidTopicException.class);
    }

    @Test
    void changesNothingWhenAskedOnlyToValidate() throws Exception {
        Topic existing = server.createTopic(1);
        var wanted = new NewTopic(Topic.uniqueName(), 1, (short) 1);
        var growth = Map.of(existing.name(), NewPartitions.increaseTo(2));

        server.admin()
                .createTopics(List.of(wanted), new CreateTopicsOptions().validateOnly(true))
                .all()
                .get();
        server.admin()
                .createPartitions(growth, new CreatePartitionsOptions().validateOnly(true))
                .all()
                .get();

        assertThat(server.topicNames()).doesNotContain(wanted.name());
        assertThat(server.describe(existing.name()).partitions()).hasSize(1);
    }

    @Test
    void growsATopicButNeverShrinksIt() throws Exception {
        Topic topic = server.createTopic(2);
        server.write(topic.partition(1), List.of("old"));

        grow(topic.name(), 4);
        server.write(topic.partition(3), List.of("new"));

        assertThat(server.readValues(topic.partition(1))).containsExactly("old");
        assertThat(server.readValues(topic.partition(3))).containsExactly("new");
        assertThatThrownBy(() -> grow(topic.name(), 4)).hasCauseInstanceOf(InvalidPartitionsException.class);
        assertThatThrownBy(() -> grow(topic.name(), 3)).hasCauseInstanceOf(InvalidPartitionsException.class);
    }

    @Test
    void reportsAnAbsentTopicToEveryCall() {
        var absent = new Topic(Topic.uniqueName(), Uuid.randomUuid());
        var byId = TopicCollection.ofTopicIds(List.of(absent.id()));

        assertThatThrownBy(() -> server.describe(absent.name()))
                .hasCauseInstanceOf(UnknownTopicOrPartitionException.class);
        assertThatThrownBy(() -> server.settings(absent.resource()))
                .hasCauseInstanceOf(UnknownTopicOrPartitionException.class);
        assertThatThrownBy(() -> server.alter(absent, AlterConfigOp.OpType.SET, "retention.ms", "1"))
                .hasCauseInstanceOf(UnknownTopicOrPartitionException.class);
        assertThatThrownBy(() -> grow(absent.name(), 2)).hasCauseInstanceOf(UnknownTopicOrPartitionException.class);
        assertThatThrownBy(() -> server.deleteTopic(absent)).hasCauseInstanceOf(UnknownTopicOrPartitionException.class);
        assertThatThrownBy(() -> server.admin().deleteTopics(byId).all().get())
                .hasCauseInstanceOf(UnknownTopicIdException.class);
    }

    @Test
    void s7StartsATopicAfreshWhenItIsDeletedAndCreatedAgain() throws Exception {
        Topic old = server.createTopic(1, Map.of("compression.type", "gzip"));
        server.write(old.partition(0), List.of("old", "older"));

        server.deleteTopic(old);
        Topic fresh = server.createTopic(new NewTopic(old.name(), 1, (short) 1));
        server.write(fresh.partition(0), List.of("fresh"));

        assertThat(fresh.id()).isNotEqualTo(old.id());
        assertThat(server.read(fresh.partition(0)))
                .extracting(ConsumerRecord::offset, ConsumerRecord::value)
                .containsExactly(tuple(0L, "fresh"));
        assertThat(server.storedCodecs(fresh)).containsOnly(CompressionType.NONE);
        try (Connection connection = server.connect()) {
            Responses.assertError(new RawPartition(connection, old).fetch(0).errorCode(), Errors.UNKNOWN_TOPIC_ID);
        }
    }

    @Test
    void describesTheLogDirWithTheSizeOfEachPartition() throws Exception {
        Topic topic = server.createTopic(2);
        server.write(topic.partition(0), List.of(Texts.random(10_000)));
        int node = nodeId();

        Map<String, LogDirDescription> dirs = server.admin()
                .describeLogDirs(List.of(node))
                .allDescriptions()
                .get()
                .get(node);

        LogDirDescription dir = Responses.only(dirs.values());
        assertThat(Path.of(Responses.only(dirs.keySet())))
                .startsWith(server.process().spec().dataDir());
        assertThat(dir.replicaInfos().get(topic.partition(0)).size()).isBetween(10_000L, 10_100L);
        assertThat(dir.replicaInfos().get(topic.partition(1)).size()).isZero();
        assertThat(dir.usableBytes().orElseThrow())
                .isBetween(1L, dir.totalBytes().orElseThrow());
    }

    @Test
    void describesTheSettingsOfTheNode() throws Exception {
        String node = String.valueOf(nodeId());

        Config settings = server.settings(new ConfigResource(ConfigResource.Type.BROKER, node));

        assertThat(settings.entries())
                .extracting(ConfigEntry::name, ConfigEntry::value)
                .contains(tuple("node.id", node));
    }

    private int nodeId() throws Exception {
        return server.admin().describeCluster().controller().get().id();
    }

    private void grow(String topic, int partitions) throws Exception {
        server.admin()
                .createPartitions(Map.of(topic, NewPartitions.increaseTo(partitions)))
                .all()
                .get();
        onceAnswered(() -> assertThat(server.describe(topic).partitions()).hasSize(partitions));
    }
}
