package io.millrace.broker.partition;

import static io.millrace.broker.log.StoreFixture.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.millrace.broker.cluster.PartitionState;
import io.millrace.broker.cluster.Topic;
import io.millrace.broker.cluster.TopicSettings;
import io.millrace.broker.journal.SyncMode;
import io.millrace.broker.log.StoreFixture;
import io.millrace.broker.log.state.Appended;
import io.millrace.broker.log.state.EpochEnd;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.record.BatchBuilder;
import io.millrace.protocol.record.BatchView;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PartitionTest {
    private static final int NODE = 1;

    private StoreFixture storage;
    private PartitionTable table;

    @BeforeEach
    void open() throws IOException {
        storage = StoreFixture.opened(SyncMode.ALWAYS);
        table = new PartitionTable(NODE, storage.store);
        elect(NODE, 3);
        storage.threads.runUntilIdle();
    }

    @AfterEach
    void close() throws IOException {
        storage.close();
    }

    private void elect(int leader, int epoch) {
        var state = new PartitionState(leader, epoch, epoch, List.of(NODE, 2), List.of(leader));
        table.topicChanged(new Topic(ORDERS.topicId(), "orders", TopicSettings.defaults(Map.of()), List.of(state)));
    }

    private Partition partition() {
        return table.find(ORDERS.topicId(), 0);
    }

    private CompletableFuture<Appended> append(int sequence) {
        var batch = new BatchBuilder().producer(7, (short) 0, sequence).add(0, null, new byte[3000]);
        return partition().append(new BatchView().wrap(batch.build(), 0), 0);
    }

    private void commit() {
        storage.store.commit();
        storage.threads.runUntilIdle();
    }

    private static void assertRefused(ErrorCode error, ThrowingCallable call) {
        assertThatExceptionOfType(ApiException.class)
                .isThrownBy(call)
                .extracting(ApiException::error)
                .isEqualTo(error);
    }

    @Test
    void p5NeitherABatchNorItsRetryIsAnsweredOrVisibleBeforeItIsDurable() {
        var first = append(0);
        var retry = append(0);
        assertThat(first).isNotDone();
        assertThat(retry).isNotDone();
        assertThat(partition().highWatermark()).isZero();

        commit();

        assertThat(List.of(first, retry, append(0)))
                .allSatisfy(answer -> assertThat(answer).isCompletedWithValue(new Appended(0, 1, -1)));
        assertThat(partition().highWatermark()).isEqualTo(1);
    }

    @Test
    void p9ADeposedLeaderNeverAnswersSuccess() {
        var waiting = append(0);

        elect(2, 4);
        commit();

        assertRefused(ErrorCode.NOT_LEADER_OR_FOLLOWER, () -> {
            throw waiting.handle((appended, failure) -> failure).join();
        });
        assertRefused(ErrorCode.NOT_LEADER_OR_FOLLOWER, () -> append(1));
    }

    @Test
    void r2r6AnEpochBeginsAtItsElectionAndFencesOthers() {
        var unused = append(0);
        commit();

        elect(NODE, 5);

        assertThat(partition().log().endOfEpoch(4)).isEqualTo(new EpochEnd(3, 1));
        assertThat(partition().log().endOfEpoch(5)).isEqualTo(new EpochEnd(5, 1));
        assertRefused(ErrorCode.FENCED_LEADER_EPOCH, () -> partition().requireLeader(4));
        assertRefused(ErrorCode.UNKNOWN_LEADER_EPOCH, () -> partition().requireLeader(6));
    }

    @Test
    void s4NothingIsAcknowledgedAfterAFailedSync() {
        storage.disk.failSyncAfter(0);
        var doomed = append(0);

        commit();
        storage.threads.advance(Duration.ofSeconds(10));
        commit();

        assertThat(doomed).isNotDone();
        assertThat(partition().highWatermark()).isZero();
        assertThat(storage.machine.outage().isDeclared()).isTrue();
        assertRefused(ErrorCode.KAFKA_STORAGE_ERROR, () -> append(1));
    }

    @Test
    void s5AFullDiskRefusesNewBatchesUntilThereIsSpace() {
        storage.disk.setCapacity(storage.disk.usedBytes());
        int sequence = 0;
        while (storage.store.trouble() == null) {
            var unused = append(sequence++);
            commit();
        }
        int refused = sequence;
        assertRefused(ErrorCode.KAFKA_STORAGE_ERROR, () -> append(refused));

        storage.disk.setCapacity(Long.MAX_VALUE);
        storage.threads.advance(Duration.ofSeconds(1));
        commit();
        var accepted = append(refused);
        commit();

        assertThat(accepted).isCompletedWithValue(new Appended(refused, refused + 1, -1));
    }
}
