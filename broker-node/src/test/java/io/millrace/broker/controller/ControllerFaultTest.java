package io.millrace.broker.controller;

import static io.millrace.broker.controller.TestControlPlane.creation;
import static io.millrace.broker.controller.TestControlPlane.deletion;
import static io.millrace.broker.controller.TestControlPlane.growth;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.broker.cluster.Topic;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.CreateTopicsResponse;
import io.millrace.protocol.message.Request;
import io.millrace.spi.metadata.StoreException;
import io.millrace.testkit.SimulatedDisk;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ControllerFaultTest {
    private static final int PARTITIONS_FOR_TWO_COMMITS = 2700;

    private final TestControlPlane node = TestControlPlane.startedOn(new SimulatedDisk(1));

    @Test
    void r8AControllerThatHasNotHeardOfItsSuccessorCanWriteNothing() {
        node.store.holdWatch();
        TestControlPlane successor = node.startRival(2);

        assertRefused(creation("t", 1), ErrorCode.NOT_CONTROLLER, "Node 1 is not the controller");
        assertThat(node.keys("topics/")).isEmpty();
        assertThat(successor.create("t", 1)).isNotNull();
    }

    @Test
    void r8ADeposedControllerDecidesNothing() {
        node.startRival(2);

        assertRefused(creation("t", 1).validateOnly(true), ErrorCode.NOT_CONTROLLER, "not the controller");
    }

    @Test
    void r8AControllerDeposedBetweenStepsLeavesNoTopicAndItsSuccessorClearsUp() {
        node.store.holdWatch();
        CompletableFuture<CreateTopicsResponse> call = node.client().call(creation("t", PARTITIONS_FOR_TWO_COMMITS));
        node.worker.runUntilIdle();
        assertThat(node.keys("partitions/")).isNotEmpty();

        node.startRival(2);
        node.store.resumeWatch();

        assertThat(((ApiException) node.failureOf(call)).error()).isEqualTo(ErrorCode.NOT_CONTROLLER);
        assertThat(node.keys("")).containsExactly("cluster", "controller", "nodes/1", "nodes/2");
        assertThat(node.changes).isEmpty();
    }

    @Test
    void aCommitOfUnknownOutcomeCannotLandAfterTheNextDecision() {
        node.store.loseNextCommit();
        assertRefused(creation("t", 1), ErrorCode.REQUEST_TIMED_OUT, "may or may not have been made");

        Topic topic = node.create("t", 2);

        assertThat(((StoreException) node.failureOf(node.store.deliverStrayCommit())).kind())
                .isEqualTo(StoreException.Kind.CONFLICT);
        assertThat(node.view().topics()).containsExactly(topic);
    }

    @Test
    void aCommitOfUnknownOutcomeThatLandedIsSeenByTheNextDecision() {
        node.store.loseNextCommit();
        assertRefused(creation("t", 1), ErrorCode.REQUEST_TIMED_OUT, "The connection was lost.");
        node.store.holdWatch();
        node.await(node.store.deliverStrayCommit());

        CompletableFuture<CreateTopicsResponse> retry = node.client().call(creation("t", 1));
        node.worker.runUntilIdle();
        node.store.resumeWatch();

        assertThat(node.await(retry).topics().get(0).errorCode()).isEqualTo(ErrorCode.TOPIC_ALREADY_EXISTS.code());
    }

    @Test
    void settlingDoubtDoesNotDeposeASuccessor() {
        node.store.loseNextCommit();
        assertRefused(creation("t", 1), ErrorCode.REQUEST_TIMED_OUT, "may or may not");
        node.startRival(2);

        assertRefused(creation("t", 1), ErrorCode.NOT_CONTROLLER, "not the controller");
        assertThat(node.view().controllerId()).isEqualTo(2);
    }

    @Test
    void s5AFullDiskFailsTheRequestAndTheControllerGoesOnOnceThereIsRoom() {
        node.fillDisk();
        assertRefused(creation("t", 1), ErrorCode.KAFKA_STORAGE_ERROR, "No space left on device");

        node.freeDisk();

        assertThat(node.create("t", 1)).isNotNull();
        assertThat(node.outage.isDeclared()).isFalse();
    }

    @Test
    void s5ATopicCanBeDeletedToFreeAFullDisk() {
        Topic topic = node.create("t", 10);
        node.fillDisk();

        assertThat(node.call(deletion("t")).responses().get(0).errorCode()).isZero();
        assertThat(node.deletions).containsOnlyKeys(topic.id());
    }

    @Test
    void s5GrowthThatRunsOutOfRoomHalfwayShowsNothingAndCanBeRepeated() {
        Topic topic = node.create("t", 1);
        node.disk.setCapacity(node.disk.usedBytes() + 400_000);
        assertRefused(growth("t", 10_000), ErrorCode.KAFKA_STORAGE_ERROR, "Part of the request may have been");
        assertThat(node.changes).containsExactly(topic);
        assertThat(node.keys("partitions/")).hasSizeGreaterThan(3);

        node.freeDisk();
        node.call(growth("t", 3));

        assertThat(node.view().topic("t").partitions()).hasSize(3);
        assertThat(node.keys("partitions/")).hasSize(3);
    }

    @Test
    void s4AFailedSyncTakesTheNodeOutOfServiceAndLeavesNoCallHanging() {
        node.create("t", 1);
        node.disk.failSyncAfter(0);

        assertRefused(deletion("t"), ErrorCode.REQUEST_TIMED_OUT, "Input/output error");
        assertRefused(deletion("t"), ErrorCode.KAFKA_STORAGE_ERROR, "restart the node");
        assertThat(node.failureOf(node.outage.failure())).hasMessageContaining("Input/output error");
        assertThat(node.deletions).isEmpty();
    }

    @Test
    void requestsPastTheQueueLimitAreRefusedAtOnceAndTheRestAreDecidedInTurn() {
        List<CompletableFuture<CreateTopicsResponse>> queued = IntStream.range(0, TestControlPlane.MAX_QUEUED_REQUESTS)
                .mapToObj(i -> node.client().call(creation("same", 1)))
                .toList();
        CompletableFuture<CreateTopicsResponse> excess = node.client().call(creation("excess", 1));

        assertThat(excess).isCompletedExceptionally();
        assertThat(node.failureOf(excess)).hasMessageContaining("8 requests waiting");
        assertThat(queued.stream().map(call -> node.await(call).topics().get(0).errorCode()))
                .startsWith(ErrorCode.NONE.code())
                .containsOnlyOnce(ErrorCode.NONE.code());
        assertThat(node.create("excess", 1)).isNotNull();
    }

    private void assertRefused(Request<?> request, ErrorCode error, String message) {
        assertThat(node.failureOf(node.client().call(request)))
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(
                        ApiException.class,
                        refusal -> assertThat(refusal.error()).isEqualTo(error));
    }
}
