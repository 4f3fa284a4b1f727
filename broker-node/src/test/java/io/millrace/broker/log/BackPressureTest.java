package io.millrace.broker.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.broker.journal.SyncMode;
import io.millrace.protocol.record.BatchBuilder;
import io.millrace.protocol.record.BatchView;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BackPressureTest {
    private final AtomicInteger acknowledged = new AtomicInteger();
    private StoreFixture fixture;

    @BeforeEach
    void open() throws IOException {
        fixture = StoreFixture.opened(SyncMode.ALWAYS);
    }

    @AfterEach
    void close() throws IOException {
        fixture.close();
    }

    private void stage(Log log) {
        BatchView batch =
                LogModel.view(new BatchBuilder().add(0, null, new byte[1000]).build());
        batch.assignBaseOffset(log.view().endOffset());
        log.append(batch, StoreFixture.NEVER_ROLL, 0, acknowledged::incrementAndGet);
    }

    @Test
    void holdsProducersBackUntilTheDiskHasCaughtUp() {
        int staged = 0;
        for (; fixture.store.room().isOpen(); staged++) {
            stage(fixture.orders());
        }
        var reopened = new AtomicInteger();
        fixture.store.room().whenOpen(reopened::incrementAndGet);
        assertThat(staged).isBetween(10, 40);
        assertThat(reopened).hasValue(0);

        fixture.threads.runUntilIdle();

        assertThat(reopened).hasValue(1);
        assertThat(acknowledged).hasValue(staged);
    }

    @Test
    void oneSyncAcknowledgesAllPartitions() {
        fixture.append(1, 10, StoreFixture.NEVER_ROLL);
        List<Log> logs = List.of(fixture.orders(), fixture.store.open(new LogId(new UUID(2, 2), 0)));
        fixture.threads.runUntilIdle();
        var syncs = new AtomicInteger();
        fixture.duringSync = () -> {
            assertThat(acknowledged).hasValue(0);
            syncs.incrementAndGet();
        };

        logs.forEach(this::stage);
        fixture.store.commit();

        assertThat(acknowledged).hasValue(2);
        assertThat(syncs).hasValue(1);
        fixture.duringSync = () -> {};
    }

    @Test
    void aSlowDiskIsSyncedInTheBackground() {
        fixture.duringSync = () -> fixture.threads.advance(Duration.ofMillis(2));
        fixture.append(3, 10, StoreFixture.NEVER_ROLL);

        stage(fixture.orders());
        fixture.store.commit();
        assertThat(acknowledged).hasValue(0);

        fixture.threads.runUntilIdle();
        assertThat(acknowledged).hasValue(1);
    }

    @Test
    void theJournalIsRecycledAndStaysBounded() throws IOException {
        List<ByteBuffer> appended = fixture.append(600, 3000, StoreFixture.NEVER_ROLL);

        assertThat(fixture.disk.usedBytes() - fixture.orders().view().sizeInBytes())
                .isLessThan(256 << 10);
        fixture.crash(true);
        fixture.open();
        assertThat(StoreFixture.readAll(fixture.orders())).isEqualTo(appended);
    }

    @Test
    void aFloodOfProducersIsForgottenFromTheLongestIdleOnAlsoByTheNextStart() throws IOException {
        for (int id = 0; id < 500; id++) {
            fixture.threads.advance(Duration.ofMillis(1));
            fixture.append(
                    fixture.orders(),
                    StoreFixture.NEVER_ROLL,
                    new BatchBuilder().producer(id, (short) 0, 0).add(0, null, null));
            assertThat(fixture.orders().producerCount()).isLessThanOrEqualTo(50);
        }
        fixture.crash(true);
        fixture.open();

        assertThat(fixture.orders().lastEndOffsetsOfProducers())
                .hasSizeLessThanOrEqualTo(50)
                .contains(481L, 500L);
    }

    @Test
    void aChangeThatFailsHalfwayStopsTheNodeAndLeavesTheFolderSound() throws IOException {
        List<ByteBuffer> appended = fixture.append(1, 10, StoreFixture.NEVER_ROLL);
        BatchView misplaced =
                LogModel.view(new BatchBuilder().add(0, null, null).build());

        assertThatThrownBy(() ->
                        fixture.orders().append(misplaced, StoreFixture.NEVER_ROLL, 0, acknowledged::incrementAndGet))
                .isInstanceOf(IllegalStateException.class);
        fixture.store.commit();

        assertThat(fixture.store.trouble()).isNotNull();
        assertThat(acknowledged).hasValue(0);
        fixture.restart();
        assertThat(StoreFixture.readAll(fixture.orders())).isEqualTo(appended);
    }

    @Test
    void aLogDeletedAfterACheckpointListedItIsLeftOutOfIt() {
        Log listed = fixture.orders();

        var unused = fixture.store.delete(StoreFixture.ORDERS.topicId());

        assertThat(listed.snapshot()).isNull();
    }

    @Test
    void s5DeletingATopicFreesAFullDisk() {
        fixture.append(100, 3000, StoreFixture.NEVER_ROLL);
        fixture.disk.setCapacity(fixture.disk.usedBytes());
        fixture.append(2, 3000, StoreFixture.NEVER_ROLL);
        fixture.threads.advance(Duration.ofSeconds(1));
        fixture.append(1, 3000, StoreFixture.NEVER_ROLL);
        assertThat(fixture.store.trouble()).contains("No space left");
        long used = fixture.disk.usedBytes();

        var deleted = fixture.store.delete(StoreFixture.ORDERS.topicId());
        fixture.threads.runUntilIdle();

        assertThat(deleted).isCompleted();
        assertThat(fixture.disk.usedBytes()).isLessThan(used - 290_000);
    }
}
