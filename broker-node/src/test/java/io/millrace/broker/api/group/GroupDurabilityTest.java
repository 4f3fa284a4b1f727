package io.millrace.broker.api.group;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.broker.SimulatedNode;
import io.millrace.broker.cluster.InternalTopics;
import io.millrace.broker.cluster.PartitionState;
import io.millrace.broker.cluster.Topic;
import io.millrace.broker.log.LogId;
import io.millrace.broker.log.StoragePaths;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.DeleteTopicsRequest;
import io.millrace.protocol.message.JoinGroupRequest;
import io.millrace.protocol.message.ListGroupsRequest;
import io.millrace.protocol.message.SyncGroupRequest;
import io.millrace.protocol.record.BatchView;
import io.millrace.spi.disk.Disk;
import io.millrace.spi.disk.DiskFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The coordinator runtime under the groups, on the real log and a simulated disk. */
class GroupDurabilityTest {
    private static final String GROUP = "group";
    private static final String LONG_METADATA = "x".repeat(4000);

    @Property(tries = 15, seed = "1")
    void aPowerCutUndoesNoCommitOrDeletionThatWasAnswered(@ForAll long seed) {
        var random = new Random(seed);
        var apis = new GroupApis(seed);
        for (int cut = 0; cut < 4; cut++) {
            List<Long> outcomes = new ArrayList<>(List.of(apis.committed(GROUP)));
            List<CompletableFuture<?>> answers = new ArrayList<>(List.of(CompletableFuture.completedFuture(null)));
            for (int count = 0; count < 20; count++) {
                long offset = random.nextInt(4) == 0 ? -1 : 100L * cut + count;
                outcomes.add(offset);
                answers.add(offset < 0 ? apis.beginDelete(GROUP) : apis.beginCommit(GROUP, offset, ""));
                IntStream.range(0, random.nextInt(3)).forEach(step -> apis.node.threads.step());
            }
            int lastAnswered = IntStream.range(0, answers.size())
                    .filter(at -> answers.get(at).isDone())
                    .max()
                    .orElseThrow();

            apis.node.cutPower();
            apis.node.start();
            apis.node.threads.runUntilIdle();

            assertThat(apis.committed(GROUP)).isIn(outcomes.subList(lastAnswered, outcomes.size()));
        }
    }

    @Test
    void aReadWaitsUntilWhatItSawIsOnDisk() {
        var apis = new GroupApis(1);

        var commit = apis.beginCommit(GROUP, 7, "");
        var read = apis.node.begin(GroupApis.fetch(GROUP), 7);

        assertThat(List.<CompletableFuture<?>>of(commit, read)).noneMatch(CompletableFuture::isDone);
        assertThat(apis.node.await(read).topics().get(0).partitions().get(0).committedOffset())
                .isEqualTo(7);
        assertThat(apis.shardOf(GROUP).highWatermark()).isEqualTo(2);
    }

    @Test
    void g1WhileItLoadsTheCoordinatorSaysSoInEveryVersionInsteadOfNoCommit() {
        var apis = new GroupApis(1);
        "abcdefghijklmnop".chars().forEach(inEachShard -> apis.commit(Character.toString(inEachShard), 7));
        String loadedLast = "o";
        apis.node.stop();
        apis.node.start();

        short loading = ErrorCode.COORDINATOR_LOAD_IN_PROGRESS.code();
        assertThat(apis.node.call(GroupApis.fetch(loadedLast), 7).errorCode()).isEqualTo(loading);
        assertThat(apis.node
                        .call(GroupApis.fetch(loadedLast), 1)
                        .topics()
                        .get(0)
                        .partitions())
                .extracting(partition -> partition.errorCode())
                .containsExactly(loading, loading);
        assertThat(apis.node.call(new ListGroupsRequest(), 0).errorCode()).isEqualTo(loading);
        assertThat(apis.node.call(new SyncGroupRequest().groupId(loadedLast), 5).errorCode())
                .as("the Java consumer would give up")
                .isEqualTo(ErrorCode.REBALANCE_IN_PROGRESS.code());
        apis.node.threads.runUntilIdle();
        assertThat(apis.committed(loadedLast)).isEqualTo(7);
    }

    @Test
    void g1ADamagedLogIsNeverReadAsNoCommitAndStopsNoOtherShard() throws IOException {
        var apis = new GroupApis(1);
        apis.commit(GROUP, 7);
        apis.commit(GROUP, 8);
        apis.commit("other", 9);
        LogId log = apis.shardOf(GROUP).log().id();
        apis.node.stop();
        Path folder =
                new StoragePaths(SimulatedNode.FOLDER).partitions().resolve(log.topicId() + "_" + log.partition());
        Path segment = apis.node.disk.list(folder).stream()
                .filter(file -> file.toString().endsWith(".log"))
                .findAny()
                .orElseThrow();
        try (DiskFile file = apis.node.disk.open(segment, Disk.Mode.EXISTING)) {
            file.write(ByteBuffer.wrap(new byte[] {42}), BatchView.HEADER_BYTES + 10);
        }

        apis.node.start();
        apis.node.passSeconds(5);

        assertThat(apis.fetchError(GROUP)).isEqualTo(ErrorCode.COORDINATOR_NOT_AVAILABLE);
        assertThat(apis.commit(GROUP, 10)).isEqualTo(ErrorCode.COORDINATOR_NOT_AVAILABLE);
        assertThat(apis.committed("other")).isEqualTo(9);
    }

    @Test
    void aCommitThatAFullDiskRefusesLeavesNoTraceAndCanBeRetried() {
        var apis = new GroupApis(1);
        apis.node.threads.runUntilIdle();
        apis.node.disk.setCapacity(apis.node.disk.usedBytes());
        long offset = 0;
        while (apis.node.logs().trouble() == null) {
            var unused = apis.beginCommit(GROUP, ++offset, LONG_METADATA);
            apis.node.passSeconds(1);
        }

        assertThat(apis.commit(GROUP, 1_000_000)).isEqualTo(ErrorCode.COORDINATOR_NOT_AVAILABLE);
        assertThat(apis.node.await(apis.beginDelete(GROUP))).isEqualTo(ErrorCode.COORDINATOR_NOT_AVAILABLE);

        apis.node.disk.setCapacity(Long.MAX_VALUE);
        apis.node.passSeconds(10);
        assertThat(apis.committed(GROUP)).isEqualTo(offset);
        assertThat(apis.commit("other", 5)).isEqualTo(ErrorCode.NONE);
        apis.restart();
        assertThat(apis.committed(GROUP)).isEqualTo(offset);
    }

    @Test
    void aCommitWaitsWhileTheLogStoreHasNoRoom() {
        var apis = new GroupApis(1);
        long offset = 0;
        while (apis.node.logs().room().isOpen()) {
            var unused = apis.beginCommit(GROUP, ++offset, LONG_METADATA);
        }

        var held = apis.beginCommit(GROUP, offset + 1, "");

        assertThat(apis.shardOf(GROUP).log().view().endOffset()).isEqualTo(2 * offset);
        assertThat(apis.node.await(held)).isEqualTo(ErrorCode.NONE);
        assertThat(apis.committed(GROUP)).isEqualTo(offset + 1);
    }

    @Test
    void whenLeadershipGoesWaitingRequestsAreSentElsewhere() {
        var apis = new GroupApis(1);
        var commit = apis.beginCommit(GROUP, 7, "");
        Topic led = apis.internalTopic();
        var elsewhere = new PartitionState(2, 1, 1, List.of(1, 2), List.of(1, 2));

        apis.node
                .partitions()
                .topicChanged(new Topic(
                        led.id(),
                        led.name(),
                        led.settings(),
                        Collections.nCopies(InternalTopics.PARTITIONS, elsewhere)));

        assertThat(commit).isCompletedWithValue(ErrorCode.NOT_COORDINATOR);
        assertThat(apis.fetchError(GROUP)).isEqualTo(ErrorCode.NOT_COORDINATOR);
    }

    @Test
    void aJoinThatWaitsIsAnsweredWhenItsShardUnloads() {
        var apis = new GroupApis(1);
        var join = apis.node.begin(
                new JoinGroupRequest()
                        .groupId(GROUP)
                        .sessionTimeoutMs(10_000)
                        .protocolType("connect")
                        .protocols(List.of(new JoinGroupRequest.JoinGroupRequestProtocol().name("default"))),
                0);

        apis.node.stop();

        assertThat(join)
                .isCompletedWithValueMatching(response -> response.errorCode() == ErrorCode.NOT_COORDINATOR.code());
    }

    @Test
    void commitsAndDeletionsSurviveCompactionWhateverTheDefaultsForOtherTopics() {
        var apis = new GroupApis(
                1,
                "topic.defaults.retention.ms=1",
                "topic.defaults.max.message.bytes=100",
                "topic.defaults.delete.retention.ms=0");
        String quiet = "Aa";
        String busy = "BB"; // It has the same hash, and so the same shard.
        apis.commit(quiet, 7);
        apis.commit(busy, 1);
        apis.node.await(apis.beginDelete(busy));
        for (long offset = 0; offset < 4500; offset++) {
            apis.node.await(apis.beginCommit(busy, offset, LONG_METADATA));
        }
        apis.node.await(apis.beginDelete(busy));

        apis.node.passSeconds(20);
        apis.restart();

        assertThat(apis.shardOf(busy).log().view().sizeInBytes()).isLessThan(8 << 20);
        assertThat(apis.internalTopic().settings()).isEqualTo(InternalTopics.settings());
        assertThat(List.of(apis.committed(quiet), apis.committed(busy))).containsExactly(7L, -1L);
    }

    @Test
    void deletingATopicDeletesItsCommits() {
        var apis = new GroupApis(1);
        apis.commit(GROUP, 7);
        apis.node.passSeconds(5);

        apis.node.call(new DeleteTopicsRequest().topicNames(List.of(GroupApis.TOPIC)), 5);
        apis.node.passSeconds(2);

        assertThat(apis.node.call(new ListGroupsRequest(), 0).groups()).isEmpty();
    }

    @Test
    void aCommitThatAsksToBeKeptForEverDoesNotStopTheNode() {
        var apis = new GroupApis(1);
        apis.node.call(GroupApis.commit(GROUP, 7, "").retentionTimeMs(Long.MAX_VALUE), 4);

        apis.node.passSeconds(5);
        apis.restart();
        apis.node.passSeconds(5);

        assertThat(apis.committed(GROUP)).isEqualTo(7);
    }

    @Test
    void theMemoryLimitHoldsForAllShardsTogetherAndAcrossARestartUntilGroupsAreDeleted() {
        var apis = new GroupApis(1, "group.max-memory=20 KiB");
        List<ErrorCode> outcomes = Stream.of("a", "b", "c", "d")
                .map(group -> apis.node.await(apis.beginCommit(group, 7, LONG_METADATA)))
                .toList();
        assertThat(outcomes)
                .containsExactly(ErrorCode.NONE, ErrorCode.NONE, ErrorCode.NONE, ErrorCode.COORDINATOR_NOT_AVAILABLE);

        apis.restart();
        assertThat(apis.commit("d", 7)).isEqualTo(ErrorCode.COORDINATOR_NOT_AVAILABLE);

        apis.node.await(apis.beginDelete("a"));
        assertThat(apis.commit("d", 7)).isEqualTo(ErrorCode.NONE);
    }
}
