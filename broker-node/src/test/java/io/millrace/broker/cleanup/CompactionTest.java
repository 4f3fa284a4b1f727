package io.millrace.broker.cleanup;

import static io.millrace.broker.cleanup.CleanupFixture.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.millrace.broker.cleanup.CleanupFixture.Stored;
import io.millrace.broker.log.LogView;
import io.millrace.broker.log.StoragePaths;
import io.millrace.broker.log.StoreFixture;
import io.millrace.protocol.record.BatchBuilder;
import io.millrace.protocol.record.BatchView;
import io.millrace.protocol.record.Compression;
import io.millrace.spi.cleanup.CompactionPolicy;
import io.millrace.spi.cleanup.CompactionPolicyFactory;
import io.millrace.spi.cleanup.PolicySettings;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CompactionTest {
    private CleanupFixture fixture;

    @BeforeEach
    void open() throws IOException {
        fixture = new CleanupFixture("cleanup.policy=compact", "min.cleanable.dirty.ratio=0", "segment.ms=1000");
    }

    @AfterEach
    void close() throws IOException {
        fixture.close();
    }

    private void use(CompactionPolicy policy) {
        fixture.compaction.put("mine", new CompactionPolicyFactory() {
            @Override
            public String name() {
                return "mine";
            }

            @Override
            public CompactionPolicy create(PolicySettings settings) {
                return policy;
            }
        });
        fixture.set("compaction.policy=mine");
    }

    private BatchBuilder batchOf(String... keys) {
        var batch = new BatchBuilder().compression(Compression.LZ4);
        for (String key : keys) {
            batch.add(fixture.now(), bytes(key), bytes("v"));
        }
        return batch;
    }

    @Test
    void c1c2BatchesKeepTheirOffsetsAndSequencesAndAProducersLastKeepsItsHeader() throws IOException {
        fixture.append(batchOf("a", "b", "c").producer(7, (short) 0, 0));
        fixture.append(batchOf("a", "a").producer(7, (short) 0, 3));
        fixture.append(batchOf("a", "c").producer(7, (short) 0, 5));
        fixture.append(batchOf("a", "c"));

        fixture.passSeconds(10);

        assertThat(fixture.offsets()).containsExactly(1L, 7L, 8L);
        assertThat(fixture.batches())
                .allMatch(BatchView::hasValidChecksum)
                .extracting(
                        BatchView::baseOffset, BatchView::lastOffset, BatchView::baseSequence, BatchView::recordCount)
                .containsExactly(tuple(0L, 2L, 0, 1), tuple(5L, 6L, 5, 0), tuple(7L, 8L, -1, 2));
        LogView log = fixture.log().view();
        assertThat(log.read(3, 9, 1, true).endOffset())
                .as("from within the gap")
                .isEqualTo(7);
    }

    @Test
    void c2AReaderReachesTheEndWhenEveryRecordIsGone() throws IOException {
        fixture.set("delete.retention.ms=0");
        fixture.append("a", "1");
        fixture.append("a", null);

        fixture.passSeconds(10);

        assertThat(fixture.records()).isEmpty();
        assertThat(fixture.batches()).extracting(BatchView::lastOffset).containsExactly(1L);
    }

    @Test
    void c4ATombstoneLivesFromTheFirstCompactionThatSawItAcrossRestarts() throws IOException {
        fixture.set("cleanup.policy=", "delete.retention.ms=100000");
        fixture.append("a", "1");
        fixture.append("a", null);
        fixture.passSeconds(1000);
        fixture.set("cleanup.policy=compact");
        fixture.passSeconds(4);
        fixture.append("b", null);
        fixture.passSeconds(4);
        fixture.storage.crash(true);
        fixture.open();

        fixture.passSeconds(92);
        assertThat(fixture.offsets()).containsExactly(1L, 2L);
        fixture.passSeconds(3);
        assertThat(fixture.offsets()).containsExactly(2L);
        fixture.passSeconds(5);
        assertThat(fixture.offsets()).isEmpty();
    }

    @Test
    void c7EmptyIsNeitherNoKeyNorATombstone() throws IOException {
        fixture.set("delete.retention.ms=0");
        fixture.append(null, "from before the topic was compacted");
        fixture.append("", "old");
        fixture.append("", "");

        fixture.passSeconds(10);

        assertThat(fixture.records())
                .containsExactly(new Stored(0, null, "from before the topic was compacted"), new Stored(2, "", ""));
    }

    @Test
    void recordsAreSafeForTheMinimumLag() throws IOException {
        fixture.set("min.compaction.lag.ms=60000");
        fixture.append("a", "1");
        fixture.append("a", "2");

        fixture.passSeconds(59);
        assertThat(fixture.offsets()).containsExactly(0L, 1L);
        fixture.passSeconds(4);
        assertThat(fixture.offsets()).containsExactly(1L);
    }

    @Test
    void theRatioHoldsCompactionBackUntilTheMaximumLag() throws IOException {
        fixture.set("min.cleanable.dirty.ratio=0.5", "max.compaction.lag.ms=60000");
        fixture.append("a", "large".repeat(1000));
        fixture.passSeconds(10);
        fixture.append("a", "small");

        fixture.passSeconds(59);
        assertThat(fixture.offsets()).containsExactly(0L, 1L);
        fixture.passSeconds(4);
        assertThat(fixture.offsets()).containsExactly(1L);
    }

    @Test
    void theMaximumLagAlsoClosesTheLastSegment() throws IOException {
        fixture.set("segment.ms=604800000", "max.compaction.lag.ms=5000");
        fixture.append("a", "1");
        fixture.append("a", "2");

        fixture.passSeconds(10);

        assertThat(fixture.offsets()).containsExactly(1L);
    }

    @Test
    void aStaleVersionThatArrivesWhileItsTombstoneStandsNeverComesBack() throws IOException {
        fixture.set("compaction.policy=highest-version", "delete.retention.ms=60000");
        fixture.append(new BatchBuilder().add(fixture.now(), bytes("k"), null).header("version", bytes("5")));
        fixture.passSeconds(10);
        fixture.set("segment.ms=604800000", "min.cleanable.dirty.ratio=1");
        fixture.append(batchOf("k").header("version", bytes("3")));
        fixture.passSeconds(50);
        assertThat(fixture.offsets()).containsExactly(0L, 1L);

        fixture.passSeconds(10);

        assertThat(fixture.records()).isEmpty();
    }

    @Test
    void mergingDoesNotKeepAnOldRecordFromExpiring() throws IOException {
        fixture.set("cleanup.policy=compact,delete", "retention.ms=40000");
        fixture.append("old", "v");

        for (int round = 0; round < 12; round++) {
            fixture.append("busy", "v");
            fixture.passSeconds(4);
        }

        assertThat(fixture.records()).extracting(Stored::key).containsExactly("busy");
    }

    @Test
    void aCancelledCompactionLeavesNothingThatCouldHarmTheNext() throws IOException {
        fixture.append(batchOf("a", "a"));
        fixture.log().roll();
        fixture.restart();
        fixture.storage.threads.runUntilIdle();
        // Only a compaction's own copy is synced from here on.
        fixture.storage.duringSync = () -> {
            fixture.storage.duringSync = () -> {};
            var unused = fixture.partition().deleteBefore(2);
        };
        fixture.storage.threads.advance(Duration.ofSeconds(1));
        while (fixture.log().view().startOffset() == 0) {
            assertThat(fixture.storage.threads.step()).isTrue();
        }

        assertThat(fixture.storage.filesOf(StoreFixture.ORDERS, ".1.log")).isEmpty();
    }

    @Test
    void compactionAndRetentionWorkTogether() throws IOException {
        fixture.set("cleanup.policy=compact,delete", "retention.ms=60000");
        fixture.append("a", "1");
        fixture.append("a", "2");

        fixture.passSeconds(10);
        assertThat(fixture.offsets()).containsExactly(1L);
        fixture.passSeconds(60);
        assertThat(fixture.log().view().startOffset()).isEqualTo(2);
    }

    @Test
    void aPolicyThatThrowsStopsAllCleanupOfItsTopicAndDeletesNothing() throws IOException {
        fixture.set("cleanup.policy=compact,delete", "retention.ms=60000");
        use(record -> {
            if (record.offset() == 2) {
                throw new IllegalStateException("planted");
            }
            return 0;
        });
        for (String value : new String[] {"1", "2", "3"}) {
            fixture.append("a", value);
            fixture.log().roll();
        }

        fixture.passSeconds(10);
        fixture.pass(Duration.ofHours(1));
        assertThat(fixture.offsets()).containsExactly(0L, 1L, 2L);

        fixture.set("compaction.policy=latest", "retention.ms=-1");
        fixture.passSeconds(10);
        assertThat(fixture.offsets()).containsExactly(2L);
    }

    @Test
    void writersGoOnDuringACompaction() throws IOException {
        use(record -> {
            if (record.offset() == 0) {
                fixture.append("a", "3");
                assertThat(fixture.partition().highWatermark()).isEqualTo(3);
            }
            return 0;
        });
        fixture.append("a", "1");
        fixture.append("a", "2");

        fixture.passSeconds(10);

        assertThat(fixture.records()).containsExactly(new Stored(2, "a", "3"));
    }

    @Test
    void recordsDeletedDuringACompactionDoNotReturn() throws IOException {
        use(record -> {
            var unused = fixture.partition().deleteBefore(2);
            return 0;
        });
        for (String key : new String[] {"a", "b", "a", "a"}) {
            fixture.append(key, "v");
            fixture.log().roll();
        }

        fixture.passSeconds(10);

        assertThat(fixture.offsets()).containsExactly(3L);
        assertThat(fixture.storage.filesOf(StoreFixture.ORDERS, ".log")).hasSize(1);
    }

    @Test
    void aTopicDeletedDuringACompactionLeavesNoFile() throws IOException {
        use(record -> {
            if (record.offset() == 1) {
                fixture.deleteTopic();
                fixture.storage.threads.runUntilIdle();
            }
            return 0;
        });
        fixture.append(batchOf("a", "a"));

        fixture.passSeconds(10);

        assertThat(fixture.storage.disk.list(new StoragePaths(StoreFixture.FOLDER).partitions()))
                .isEmpty();
    }

    @Test
    void damageStopsACompactionInsteadOfBeingCopiedUnderANewChecksum() throws IOException {
        fixture.set("cleanup.policy=");
        fixture.append(batchOf("a", "a").compression(Compression.NONE));
        fixture.restart();
        var segment = fixture.storage.filesOf(StoreFixture.ORDERS, ".log").get(0);
        fixture.storage.flipBit(segment, 77);

        fixture.set("cleanup.policy=compact");
        fixture.passSeconds(10);

        fixture.storage.flipBit(segment, 77);
        assertThat(fixture.offsets()).containsExactly(0L, 1L);
    }
}
