package io.millrace.broker.controller;

import static io.millrace.broker.controller.TestControlPlane.creation;
import static io.millrace.broker.controller.TestControlPlane.deletion;
import static io.millrace.broker.controller.TestControlPlane.growth;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.broker.cluster.KeyLayout;
import io.millrace.broker.cluster.Topic;
import io.millrace.protocol.message.ConfirmDeletionsRequest;
import io.millrace.protocol.message.CreateTopicsRequest;
import io.millrace.spi.metadata.Transaction;
import io.millrace.testkit.SimulatedDisk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ClusterViewTest {
    private final TestControlPlane node = TestControlPlane.startedOn(new SimulatedDisk(1));

    @Test
    void theListenerHearsOfEachChangeBeforeTheViewShowsIt() {
        List<Topic> shownMeanwhile = new ArrayList<>();
        node.onChange = topic -> shownMeanwhile.add(node.view().topic("t"));
        node.onDeletion = id -> shownMeanwhile.add(node.view().topic(id));

        Topic created = node.create("t", 1);
        node.call(growth("t", 2));
        Topic grown = node.view().topic(created.id());
        node.call(deletion("t"));

        assertThat(node.changes).containsExactly(created, grown);
        assertThat(shownMeanwhile).containsExactly(null, created, grown);
        assertThat(node.view().topics()).isEmpty();
        assertThat(node.view().topic(created.id())).isNull();
    }

    @Test
    void aCreationIsAnsweredOnlyOnceTheViewShowsTheTopic() {
        node.store.holdWatch();
        CompletableFuture<Topic> shownWhenAnswered = node.client()
                .call(creation("t", 1))
                .thenApply(response -> node.view().topic("t"));
        assertThat(node.keys("topics/")).hasSize(1);
        assertThat(shownWhenAnswered).isNotDone();

        node.store.resumeWatch();

        assertThat(node.await(shownWhenAnswered)).isNotNull();
    }

    @Test
    void aChangeLeavesEveryOtherTopicUntouched() {
        Topic first = node.create("first", 1);
        for (int i = 1; i < 10_000; i++) {
            node.create("t" + i, 1);
        }

        assertThat(node.changes).hasSize(10_000);
        assertThat(node.view().topic("first")).isSameAs(first);
        assertThat(node.view().topics()).extracting(Topic::name).hasSize(10_000).isSorted();
    }

    @Test
    void aTombstoneStaysAcrossRestartsUntilTheLogsAreGone() {
        Topic topic = node.create("t", 3);
        node.call(deletion("t"));
        node.deletions.get(topic.id()).completeExceptionally(new IOException("Permission denied"));
        assertThat(node.keys("partitions/")).isEmpty();

        TestControlPlane restarted = node.afterPowerCut();
        assertThat(restarted.keys("tombstones/")).hasSize(1);
        restarted.deletions.get(topic.id()).complete(null);
        restarted.worker.runUntilIdle();

        assertThat(restarted.keys("")).containsExactly("cluster", "controller", "nodes/1");
        assertThat(restarted.afterPowerCut().deletions).isEmpty();
    }

    @Test
    void aTombstoneWaitsForEveryReplica() {
        node.addNode(2);
        node.call(new CreateTopicsRequest().topics(List.of(TestControlPlane.topic("t", 1, 2))));
        Topic topic = node.view().topic("t");
        node.call(deletion("t"));
        node.deletions.get(topic.id()).complete(null);
        node.call(new ConfirmDeletionsRequest().nodeId(3).topicIds(List.of(topic.id())));
        assertThat(node.keys("tombstones/")).hasSize(1);

        node.call(new ConfirmDeletionsRequest().nodeId(2).topicIds(List.of(topic.id(), topic.id())));

        assertThat(node.keys("tombstones/")).isEmpty();
    }

    @Test
    void aConfirmationThatFailsIsTriedAgain() {
        Topic topic = node.create("t", 1);
        node.call(deletion("t"));
        node.store.loseNextCommit();
        node.deletions.get(topic.id()).complete(null);
        node.worker.runUntilIdle();
        assertThat(node.keys("tombstones/")).hasSize(1);

        node.worker.letTimePass();

        assertThat(node.keys("tombstones/")).isEmpty();
    }

    @Test
    void s7ANodeThatMissedADeletionAndARecreationLearnsOfBothFromASnapshot() {
        Topic kept = node.create("kept", 1);
        Topic old = node.create("t", 1);
        node.store.holdWatch();
        TestControlPlane rival = node.startRival(2);
        rival.call(deletion("t"));
        Topic recreated = rival.create("t", 2);
        node.changes.clear();
        node.onDeletion = id -> assertThat(node.changes).isEmpty();

        node.await(node.store.restartWatchFromSnapshot());

        assertThat(recreated.id()).isNotEqualTo(old.id());
        assertThat(node.deletions).containsOnlyKeys(old.id());
        assertThat(node.changes).containsExactlyInAnyOrder(kept, recreated);
        assertThat(node.view().topics()).containsExactly(kept, recreated);
        assertThat(node.view().topic(old.id())).isNull();
        assertThat(node.view().controllerId()).isEqualTo(2);
    }

    @Test
    void s2ATopicThatIsMerelyAbsentIsNoReasonToDeleteItsLogs() {
        Topic topic = node.create("t", 1);

        node.await(node.store.commit(new Transaction(List.of(), List.of(KeyLayout.deleteTopic(topic.id())))));
        node.await(node.store.restartWatchFromSnapshot());

        assertThat(node.view().topics()).isEmpty();
        assertThat(node.deletions).isEmpty();
    }

    @Test
    void aListenerThatThrowsStopsTheNodeAndLeavesNoCallHanging() {
        var bug = new IllegalStateException("bug");
        node.onChange = topic -> {
            throw bug;
        };

        assertThat(node.failureOf(node.client().call(creation("t", 1)))).isSameAs(bug);
        assertThat(node.failureOf(node.client().call(creation("u", 1)))).isSameAs(bug);
        assertThat(node.outage.isDeclared()).isTrue();
        assertThat(node.view().topics()).isEmpty();
    }
}
