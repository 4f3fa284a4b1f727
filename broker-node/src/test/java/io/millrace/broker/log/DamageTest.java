package io.millrace.broker.log;

import static io.millrace.broker.log.StoreFixture.FOLDER;
import static io.millrace.broker.log.StoreFixture.NEVER_ROLL;
import static io.millrace.broker.log.StoreFixture.ORDERS;
import static io.millrace.broker.log.StoreFixture.batchesOf;
import static io.millrace.broker.log.StoreFixture.readAll;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.broker.journal.SyncMode;
import io.millrace.broker.log.segment.CorruptLogException;
import io.millrace.broker.log.segment.FileLease;
import io.millrace.broker.log.segment.SliceSink;
import io.millrace.broker.stored.Checkpoint;
import io.millrace.protocol.record.BatchView;
import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a crash may leave is repaired in silence; anything else is reported, and nothing is trimmed away. */
class DamageTest {
    private static final StoragePaths PATHS = new StoragePaths(FOLDER);

    private StoreFixture fixture;

    @BeforeEach
    void open() throws IOException {
        fixture = StoreFixture.opened(SyncMode.ALWAYS);
    }

    @AfterEach
    void close() throws IOException {
        fixture.close();
    }

    private Path segment() throws IOException {
        return fixture.filesOf(ORDERS, ".log").get(0);
    }

    private Path currentJournalFile() throws IOException {
        long generation =
                new CheckpointFile(fixture.disk, PATHS.checkpoint()).read().journalGeneration();
        Path first = PATHS.journal().resolve(generation + ".journal");
        return fixture.disk.readAll(first).hasRemaining() ? first : first.resolveSibling((generation + 1) + ".journal");
    }

    @Test
    void s1RebuildsASegmentsTailFromTheJournalWhateverIsLeftOfIt() throws IOException {
        int batchBytes = 5000 + 70;
        for (int kept = 0; kept <= 2 * batchBytes; kept += kept < 2 * BatchView.HEADER_BYTES ? 1 : 197) {
            fixture.close();
            open();
            List<ByteBuffer> appended = fixture.append(1, 5000, NEVER_ROLL);
            fixture.restart();
            appended.addAll(fixture.append(2, 5000, NEVER_ROLL));
            fixture.crash(false);
            int cut = batchBytes + kept;
            byte[] tail = kept % 2 == 0 ? new byte[kept % 300] : fixture.randomBytes(kept % 300);
            fixture.rewrite(
                    segment(),
                    bytes -> ByteBuffer.allocate(cut + tail.length)
                            .put(Arrays.copyOf(bytes, cut))
                            .put(tail)
                            .array());

            fixture.open();

            assertThat(readAll(fixture.orders())).isEqualTo(appended);
            assertThat(fixture.disk.readAll(segment()).remaining()).isEqualTo(3 * batchBytes);
        }
    }

    @Test
    void s1KeepsTheValidPrefixOfAJournalTornAtAnyByte() throws IOException {
        for (int cut = 0; cut <= 200; cut++) {
            fixture.close();
            open();
            fixture.orders();
            fixture.threads.runUntilIdle();
            fixture.restart();
            fixture.threads.runUntilIdle();
            List<ByteBuffer> appended = fixture.append(2, 10, NEVER_ROLL);
            fixture.crash(false);
            int tornAt = 4096 + cut;
            fixture.rewrite(currentJournalFile(), bytes -> {
                for (int at = tornAt; at < 8192; at++) {
                    bytes[at] ^= -1;
                }
                return bytes;
            });

            fixture.open();

            int frameBytes = 40 + 4 + 29 + appended.get(1).remaining();
            assertThat(readAll(fixture.orders())).isEqualTo(appended.subList(0, cut < frameBytes ? 1 : 2));
        }
    }

    @Test
    void s2RefusesToStartOnAJournalDamagedWhereItWasSynced() throws IOException {
        fixture.threads.runUntilIdle();
        List<ByteBuffer> appended = fixture.append(6, 100, NEVER_ROLL);
        fixture.crash(false);
        Path journal = currentJournalFile();
        fixture.flipBit(journal, 4096 + 100);

        assertThatThrownBy(fixture::open).hasMessageContainingAll("journal is damaged", journal.toString());

        fixture.flipBit(journal, 4096 + 100);
        fixture.open();
        assertThat(readAll(fixture.orders())).isEqualTo(appended);
    }

    @Test
    void s2NeverDeletesRecordsForWantOfACheckpointOrAJournal() throws IOException {
        List<ByteBuffer> appended = fixture.append(30, 1000, NEVER_ROLL);
        fixture.close();
        Path aside = FOLDER.resolve("aside");

        fixture.flipBit(PATHS.checkpoint(), 20);
        assertThatThrownBy(fixture::open).hasMessageContaining("checkpoint is damaged");
        fixture.flipBit(PATHS.checkpoint(), 20);

        fixture.disk.rename(PATHS.checkpoint(), aside);
        assertThatThrownBy(fixture::open).hasMessageContaining("checkpoint is missing");
        fixture.disk.rename(aside, PATHS.checkpoint());

        fixture.open();
        appended.addAll(fixture.append(1, 1000, NEVER_ROLL));
        fixture.crash(false);
        for (Path file : fixture.disk.list(PATHS.journal())) {
            fixture.disk.rename(file, file.resolveSibling(file.getFileName() + ".aside"));
        }
        assertThatThrownBy(fixture::open).hasMessageContaining(".journal is missing");
        for (Path file : fixture.disk.list(PATHS.journal())) {
            fixture.disk.rename(file, Path.of(file.toString().replace(".aside", "")));
        }

        fixture.open();
        assertThat(readAll(fixture.orders())).isEqualTo(appended);
    }

    @Test
    void s2ServesWhatSurroundsAFlippedBitButNeverTheDamagedBatch() throws IOException {
        List<ByteBuffer> appended = fixture.append(3, 9000, NEVER_ROLL);
        fixture.restart();
        int second = appended.get(0).remaining();
        LogView log = fixture.orders().view();
        for (int at = 0; at < 100; at++) {
            if (at >= 12 && at < 16) {
                continue; // No checksum covers the leader epoch, and no record depends on it.
            }
            fixture.flipBit(segment(), second + at);

            assertThat(batchesOf(log.read(0, 3, 100_000, true))).isEqualTo(appended.subList(0, 1));
            assertThatThrownBy(() -> log.read(1, 3, 100_000, true))
                    .isInstanceOf(CorruptLogException.class)
                    .hasMessageContainingAll(segment().toString(), "byte " + second, "offset 1");
            assertThat(batchesOf(log.read(2, 3, 100_000, true))).isEqualTo(appended.subList(2, 3));

            fixture.flipBit(segment(), second + at);
        }
    }

    @Test
    void s2KeepsTheOffsetsOfASegmentThatWasCutShortAndHealsWhenItIsRestored() throws IOException {
        List<ByteBuffer> appended = fixture.append(4, 1000, NEVER_ROLL);
        fixture.close();
        byte[] whole = fixture.bytesOf(segment());
        fixture.rewrite(segment(), bytes -> Arrays.copyOf(bytes, 2500));

        fixture.open();
        appended.addAll(fixture.append(1, 1000, NEVER_ROLL));
        fixture.restart();

        LogView log = fixture.orders().view();
        assertThat(batchesOf(log.read(0, 5, 100_000, true))).isEqualTo(appended.subList(0, 2));
        assertThatThrownBy(() -> log.read(2, 5, 100_000, true)).hasMessageContaining("cut short");
        assertThat(batchesOf(log.read(4, 5, 100_000, true))).isEqualTo(appended.subList(4, 5));

        fixture.rewrite(segment(), bytes -> whole);
        fixture.restart();
        assertThat(readAll(fixture.orders())).isEqualTo(appended);
    }

    @Test
    void s3RebuildsAnIndexThatIsMissingZeroedShortOrAnothersCopy() throws IOException {
        List<ByteBuffer> appended = fixture.append(200, 1000, new RollPolicy(110_000, Long.MAX_VALUE));
        fixture.restart();
        Path index = fixture.filesOf(ORDERS, ".index").get(0);
        byte[] right = fixture.bytesOf(index);
        byte[] anothers = fixture.bytesOf(fixture.filesOf(ORDERS, ".index").get(1));
        List<UnaryOperator<byte[]>> damages = new ArrayList<>(
                List.of(bytes -> new byte[bytes.length], bytes -> Arrays.copyOf(bytes, 30), bytes -> anothers));
        damages.add(null);

        for (UnaryOperator<byte[]> damage : damages) {
            fixture.close();
            if (damage == null) {
                fixture.disk.delete(index);
            } else {
                fixture.rewrite(index, damage);
            }
            fixture.open();

            assertThat(readAll(fixture.orders())).isEqualTo(appended);
            assertThat(fixture.bytesOf(index)).startsWith(right);
        }
    }

    @Test
    void s3MarksAStopAsCleanOnlyUntilTheNextStart() throws IOException {
        var file = new CheckpointFile(fixture.disk, PATHS.checkpoint());
        fixture.close();
        assertThat(file.read()).extracting(Checkpoint::cleanStop).isEqualTo(true);

        fixture.open();
        assertThat(file.read()).extracting(Checkpoint::cleanStop).isEqualTo(false);

        fixture.append(1, 100, NEVER_ROLL);
        fixture.disk.failSyncAfter(0);
        assertThatThrownBy(fixture::close).isInstanceOf(IOException.class);
        assertThat(file.read()).extracting(Checkpoint::cleanStop).isEqualTo(false);
    }

    @Test
    void s6DeletingASegmentHarmsNeitherAReadUnderWayNorTheNode() throws IOException {
        List<ByteBuffer> appended = fixture.append(20, 5000, NEVER_ROLL);
        fixture.restart();
        var sink = new HoldingSink();
        fixture.orders().view().read(0, 20, 1 << 20, true).transferTo(sink);
        fixture.append(1, 5000, NEVER_ROLL);

        var deleted = fixture.store.delete(ORDERS.topicId());
        fixture.threads.runUntilIdle();

        assertThat(deleted).isCompleted();
        assertThat(fixture.disk.list(PATHS.partitions())).isEmpty();
        assertThat(fixture.store.trouble()).isNull();
        ByteBuffer first = ByteBuffer.allocate(appended.get(0).remaining());
        sink.lease.file().read(first, 0);
        assertThat(first.flip()).isEqualTo(appended.get(0));
        sink.lease.close();
        fixture.close();
        assertThat(fixture.disk.openFileCount()).isZero();
    }

    private static final class HoldingSink implements SliceSink {
        FileLease lease;

        @Override
        public void accept(FileLease file, int position, int length) {
            lease = file;
        }

        @Override
        public void accept(ByteBuf bytes) {
            throw new AssertionError("These records are in the file");
        }
    }
}
