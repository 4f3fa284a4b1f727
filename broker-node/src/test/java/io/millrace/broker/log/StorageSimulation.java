package io.millrace.broker.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.broker.journal.SyncMode;
import io.millrace.protocol.record.BatchBuilder;
import io.millrace.protocol.record.BatchView;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;

/** Random appends and deletions on a real log store, from one seed, checked against models after each crash. */
final class StorageSimulation {
    private static final RollPolicy ROLL = new RollPolicy(30_000, Long.MAX_VALUE);
    private static final int LIVE_LOGS = 4;

    final StoreFixture fixture;
    private final Random random;
    private final SyncMode sync;
    private final List<LogModel> models = new ArrayList<>();
    private int leaderEpoch;
    private boolean running;

    StorageSimulation(long seed, SyncMode sync) throws IOException {
        this.fixture = new StoreFixture(seed, sync);
        this.random = new Random(seed);
        this.sync = sync;
        fixture.duringSync = () -> {
            if (running && random.nextInt(3) == 0) {
                act();
            }
        };
    }

    /** Starts the store, checks it and works on it, until the disk dies or the steps are done. */
    void run(int steps) throws IOException {
        try {
            fixture.open();
            verify();
        } catch (IOException e) {
            if (isDead()) {
                return;
            }
            throw e;
        }
        leaderEpoch++;
        running = true;
        for (int step = 0; step < steps && !isDead(); step++) {
            act();
        }
        running = false;
    }

    /** Checks that the store serves what it should, once the disk works again. */
    void settle() throws IOException {
        for (int round = 0; round < 3; round++) {
            fixture.store.commit();
            fixture.threads.advance(Duration.ofSeconds(1));
            fixture.threads.runUntilIdle();
        }
        assertThat(fixture.store.trouble()).isNull();
        assertThat(fixture.store.room().isOpen()).isTrue();
        for (LogModel model : live()) {
            assertThat(model.acknowledgedEnd).isEqualTo(logOf(model).view().endOffset());
            model.verify(logOf(model));
        }
    }

    void stop() throws IOException {
        try {
            fixture.close();
        } catch (IOException e) {
            if (!isDead()) {
                throw e;
            }
        }
    }

    void crash(boolean powerCut) throws IOException {
        fixture.crash(powerCut);
        if (powerCut && sync == SyncMode.OS) {
            models.forEach(LogModel::forgetPromises);
        }
    }

    boolean isDead() {
        return fixture.disk.hasCrashed() || fixture.machine.outage().isDeclared();
    }

    long acknowledgedRecords() {
        return models.stream().mapToLong(model -> model.acknowledgedEnd).sum();
    }

    private void verify() throws IOException {
        Map<LogId, Log> found = fixture.store.all().stream().collect(Collectors.toMap(Log::id, log -> log));
        for (LogModel model : models) {
            Log log = found.remove(model.id);
            if (model.deletionAcknowledged) {
                assertThat(log).as("revived log").isNull();
            } else if (model.deletionRequested) {
                delete(model); // As its tombstone would.
            } else {
                model.verify(log != null ? log : logOf(model));
            }
        }
        assertThat(found).isEmpty();
    }

    void act() {
        List<LogModel> live = live();
        int dice = random.nextInt(100);
        if (live.size() < LIVE_LOGS) {
            models.add(new LogModel(new LogId(new UUID(random.nextLong(), models.size()), 0)));
        } else if (dice < 45) {
            append(live.get(random.nextInt(live.size())));
        } else if (dice < 60) {
            fixture.store.commit();
        } else if (dice < 94) {
            fixture.threads.step();
        } else if (dice < 96) {
            fixture.threads.advance(Duration.ofSeconds(random.nextInt(200)));
        } else if (dice < 99) {
            deleteRecords(live.get(random.nextInt(live.size())));
        } else {
            delete(live.get(random.nextInt(live.size())));
        }
    }

    private List<LogModel> live() {
        return models.stream().filter(model -> !model.deletionRequested).toList();
    }

    private Log logOf(LogModel model) {
        return fixture.store.open(model.id);
    }

    private void append(LogModel model) {
        if (!fixture.store.room().isOpen() || fixture.store.trouble() != null) {
            return;
        }
        var builder = new BatchBuilder().producer(7, (short) 0, model.nextSequence);
        int maxValueBytes = random.nextInt(10) == 0 ? 9_000 : 900;
        for (int records = 1 + random.nextInt(3); records > 0; records--) {
            builder.add(random.nextInt(1000), null, fixture.randomBytes(random.nextInt(maxValueBytes)));
        }
        ByteBuffer bytes = builder.build();
        BatchView batch = LogModel.view(bytes);
        Log log = logOf(model);
        log.beginEpoch(leaderEpoch);
        batch.assignBaseOffset(log.view().endOffset());
        batch.assignLeaderEpoch(leaderEpoch);
        assertThat(log.findRetry(batch)).isNull();
        model.batches.add(bytes);
        model.nextSequence = batch.lastSequence() + 1;
        log.append(batch, ROLL, fixture.threads.millis(), () -> model.acknowledgedEnd = batch.lastOffset() + 1);
    }

    private void deleteRecords(LogModel model) {
        long offset = Math.min(model.acknowledgedEnd, model.requestedStart + random.nextInt(40));
        model.requestedStart = Math.max(model.requestedStart, offset);
        var unused = logOf(model)
                .deleteBefore(offset)
                .thenRun(() -> model.acknowledgedStart = Math.max(model.acknowledgedStart, offset));
    }

    private void delete(LogModel model) {
        model.deletionRequested = true;
        var unused = fixture.store.delete(model.id.topicId()).thenRun(() -> model.deletionAcknowledged = true);
    }
}
