package io.millrace.broker.controller;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.broker.cluster.KeyLayout;
import io.millrace.broker.cluster.Node;
import io.millrace.broker.cluster.PartitionState;
import io.millrace.broker.cluster.Topic;
import io.millrace.core.StartupException;
import io.millrace.protocol.message.CreateTopicsRequest;
import io.millrace.spi.metadata.Transaction;
import io.millrace.spi.metadata.Write;
import io.millrace.testkit.SimulatedDisk;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ControlPlaneStartTest {
    private final SimulatedDisk disk = new SimulatedDisk(1);

    @Test
    void theClusterIdIsMadeOnceAndEachStartIsANewNodeEpoch() {
        TestControlPlane first = TestControlPlane.startedOn(disk);
        String clusterId = first.view().clusterId();
        assertThat(clusterId).matches("[A-Za-z][A-Za-z0-9_-]{21}");
        assertThat(first.view().controllerId()).isOne();

        disk.powerCut();
        TestControlPlane second = TestControlPlane.openedOn(disk);
        assertThat(second.await(second.plane.load(Optional.of(clusterId)))).isEqualTo(clusterId);
        assertThat(second.await(second.plane.register("moved", 1234))).isEqualTo(2);
        assertThat(second.view().nodes()).containsExactly(new Node(1, 2, "moved", 1234));
    }

    @Test
    void aRestartBeginsANewLeaderEpochOnlyWhereTheNodeLeads() {
        TestControlPlane node = TestControlPlane.startedOn(disk);
        node.addNode(2);
        node.call(new CreateTopicsRequest().topics(List.of(TestControlPlane.topic("t", 4, 2))));

        TestControlPlane restarted = node.afterPowerCut();

        Topic topic = restarted.view().topic("t");
        assertThat(restarted.changes).containsExactly(node.view().topic("t"), topic);
        assertThat(topic.partitions()).extracting(PartitionState::leader).containsExactlyInAnyOrder(1, 1, 2, 2);
        assertThat(topic.partitions()).allMatch(state -> state.leaderEpoch() == (state.leader() == 1 ? 1 : 0));
    }

    @Test
    void creatingOrRestartingWithFiveThousandPartitionsTakesAFewCommits() {
        TestControlPlane node = TestControlPlane.startedOn(disk);
        node.create("wide", 5000);
        assertThat(node.changes).hasSize(1);

        TestControlPlane restarted = node.afterPowerCut();

        assertThat(restarted.view().topic("wide").partitions())
                .hasSize(5000)
                .allMatch(state -> state.leaderEpoch() == 1);
        assertThat(restarted.await(restarted.store.read("")).revision()).isLessThanOrEqualTo(9);
    }

    @Test
    void s2AnEmptyStoreIsRefusedByADataFolderThatBelongsToACluster() {
        assertRefusedUnseen("belongs to cluster mine, but the metadata store is empty", Optional.of("mine"));
    }

    @Test
    void theStoreOfAnotherClusterIsRefused() {
        TestControlPlane other = TestControlPlane.startedOn(disk);
        other.create("t", 1);

        assertRefusedUnseen("store belongs to cluster " + other.view().clusterId(), Optional.of("mine"));
    }

    @Test
    void aValueInANewerFormatIsRefused() {
        writeBesideATopic(
                Write.put("tombstones/00000000-0000-0000-0000-000000000007", ByteBuffer.wrap(new byte[] {0, 9})));

        assertRefusedUnseen("format version 9", Optional.empty());
    }

    @Test
    void s2ATopicThatLacksAPartitionIsRefused() {
        TestControlPlane node = TestControlPlane.startedOn(disk);
        Topic topic = node.create("t", 2);
        Write tooWide = KeyLayout.putTopic(topic.id(), "t", 3, topic.settings());
        node.await(node.store.commit(new Transaction(List.of(), List.of(tooWide))));
        assertThat(node.outage.isDeclared()).isTrue();

        assertRefusedUnseen("only 2 of the 3 partitions of topic 't'", Optional.empty());
    }

    @Test
    void keysOfOtherPartsAreLeftAlone() {
        writeBesideATopic(Write.put("acls/1", ByteBuffer.allocate(1)));
        disk.powerCut();

        assertThat(TestControlPlane.startedOn(disk).keys("acls")).containsExactly("acls/1");
    }

    @Test
    void s5AStartOnAFullDiskFailsWithOneLine() {
        TestControlPlane node = TestControlPlane.startedOn(disk);
        node.fillDisk();
        disk.kill();

        TestControlPlane restarted = TestControlPlane.openedOn(disk);

        assertThat(restarted.failureOf(restarted.plane.load(Optional.empty())))
                .isInstanceOf(StartupException.class)
                .hasMessageContaining("No space left on device");
    }

    private void writeBesideATopic(Write write) {
        TestControlPlane node = TestControlPlane.startedOn(disk);
        node.create("t", 1);
        node.await(node.store.commit(new Transaction(List.of(), List.of(write))));
    }

    private void assertRefusedUnseen(String message, Optional<String> knownClusterId) {
        disk.powerCut();
        TestControlPlane node = TestControlPlane.openedOn(disk);
        int operations = disk.operationCount();

        assertThat(node.failureOf(node.plane.load(knownClusterId)))
                .isInstanceOf(StartupException.class)
                .hasMessageContaining(message);
        assertThat(disk.operationCount()).isEqualTo(operations);
        assertThat(node.changes).isEmpty();
        assertThat(node.deletions).isEmpty();
        assertThat(node.view().topics()).isEmpty();
    }
}
