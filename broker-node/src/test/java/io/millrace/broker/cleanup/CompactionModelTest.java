package io.millrace.broker.cleanup;

import static io.millrace.broker.cleanup.CleanupFixture.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.broker.cleanup.CleanupFixture.Stored;
import io.millrace.broker.journal.SyncMode;
import io.millrace.broker.log.StoragePaths;
import io.millrace.broker.log.StoreFixture;
import io.millrace.protocol.record.BatchBuilder;
import io.millrace.protocol.record.Compression;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compaction against a map, with far more keys than its memory holds. Run more with -Dseeds=N. */
class CompactionModelTest {
    private static final List<Compression> CODECS = List.of(Compression.values());

    private record Versioned(Stored record, int version) {}

    private final List<Stored> appended = new ArrayList<>();
    private final Map<String, Versioned> winners = new HashMap<>();
    private CleanupFixture fixture;
    private Random random;
    private boolean byVersion;

    static LongStream seeds() {
        return LongStream.range(0, Integer.getInteger("seeds", 24));
    }

    private void begin(long seed) throws IOException {
        appended.clear();
        winners.clear();
        random = new Random(seed);
        byVersion = seed % 2 == 1;
        fixture = new CleanupFixture(
                seed,
                seed % 4 < 2 ? SyncMode.ALWAYS : SyncMode.OS,
                "cleanup.policy=compact",
                "min.cleanable.dirty.ratio=0",
                "segment.ms=2000",
                "segment.bytes=1048576",
                "compaction.policy=" + (byVersion ? "highest-version" : "latest"));
    }

    private void appendBatches(int count, int keyCount, int maxValueBytes) {
        for (; count > 0; count--) {
            var batch = new BatchBuilder().compression(CODECS.get(Math.max(0, random.nextInt(12) - 7)));
            for (int records = 1 + random.nextInt(12); records > 0; records--) {
                int key = random.nextInt(keyCount);
                var record = new Stored(
                        appended.size(),
                        key == 0 ? "" : "k".repeat(key % 97 == 1 ? 500 : key % 19) + key,
                        random.nextInt(8) == 0 ? null : "v".repeat(random.nextInt(maxValueBytes)));
                int version = random.nextInt(5);
                batch.add(fixture.now(), bytes(record.key()), bytes(record.value()))
                        .header("version", bytes(Integer.toString(version)));
                appended.add(record);
                winners.merge(
                        record.key(),
                        new Versioned(record, byVersion ? version : 0),
                        (old, next) -> next.version() >= old.version() ? next : old);
            }
            fixture.append(batch);
            if (random.nextInt(6) == 0) {
                fixture.log().roll();
            }
        }
    }

    private List<Stored> survivors() {
        return winners.values().stream()
                .map(Versioned::record)
                .sorted(Comparator.comparingLong(Stored::offset))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void c1c6KeepsExactlyTheWinnerOfEachKeyAtItsOffset(long seed) throws IOException {
        begin(seed);
        int keyCount = 1 + random.nextInt(seed % 3 == 0 ? 2000 : 100);
        for (int round = 0; round < 4; round++) {
            appendBatches(random.nextInt(80), keyCount, seed % 8 == 5 ? 6000 : 40);
            if (random.nextBoolean()) {
                fixture.restart();
            }
            fixture.passSeconds(10);

            assertThat(fixture.records()).isEqualTo(survivors());
            assertThat(fixture.log().view().endOffset()).isEqualTo(appended.size());
        }
        fixture.set("delete.retention.ms=1000");
        fixture.passSeconds(10);

        assertThat(fixture.records())
                .isEqualTo(survivors().stream().filter(r -> r.value() != null).toList());
        assertNoLeftovers();
        fixture.close();
    }

    private void assertNoLeftovers() throws IOException {
        var disk = fixture.storage.disk;
        var scratch = new StoragePaths(StoreFixture.FOLDER).scratch();
        assertThat(disk.exists(scratch) ? disk.list(scratch) : List.of()).isEmpty();
        assertThat(fixture.storage.filesOf(StoreFixture.ORDERS, ".log"))
                .isEqualTo(fixture.log().view().segments().stream()
                        .filter(segment -> segment.size() > 0)
                        .map(segment -> segment.path())
                        .toList());
    }

    @Test
    void c6ACrashAtAnyStepLeavesOldOrNewSegmentsComplete() throws IOException {
        for (int seed = 0; seed < 4; seed++) {
            for (int operation = 0; crashesDuringCompaction(seed, operation); operation++) {
                fixture.storage.crash(operation % 3 > 0);
                fixture.open();

                assertThat(fixture.records())
                        .as("seed %d, operation %d", seed, operation)
                        .isSubsetOf(appended)
                        .containsSubsequence(survivors());
                fixture.passSeconds(10);
                assertThat(fixture.records()).isEqualTo(survivors());
                assertNoLeftovers();
                fixture.close();
            }
            fixture.storage.crash(false);
        }
    }

    private boolean crashesDuringCompaction(int seed, int operation) throws IOException {
        begin(seed);
        appendBatches(14, 22, 400);
        fixture.restart();
        fixture.storage.threads.runUntilIdle();
        fixture.storage.disk.crashAfter(operation);
        fixture.passSeconds(10);
        assertThat(operation > 20 || fixture.storage.disk.hasCrashed()).isTrue();
        return fixture.storage.disk.hasCrashed();
    }

    @Test
    void aFullDiskDelaysCompactionAndLosesNothing() throws IOException {
        begin(0);
        appendBatches(60, 50, 400);
        fixture.restart();
        fixture.storage.threads.runUntilIdle();
        fixture.storage.disk.setCapacity(fixture.storage.disk.usedBytes() + 3000);
        fixture.passSeconds(10);
        assertThat(fixture.records()).isEqualTo(appended);

        fixture.storage.disk.setCapacity(Long.MAX_VALUE);
        fixture.passSeconds(120);

        assertThat(fixture.records()).isEqualTo(survivors());
        assertNoLeftovers();
        fixture.close();
    }
}
