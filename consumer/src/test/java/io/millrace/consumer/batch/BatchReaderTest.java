package io.millrace.consumer.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.sun.management.ThreadMXBean;
import io.millrace.consumer.error.CorruptRecordException;
import io.millrace.protocol.message.FetchResponse.AbortedTransaction;
import io.millrace.protocol.record.BatchBuilder;
import io.millrace.protocol.record.BatchView;
import io.millrace.protocol.record.Compression;
import io.millrace.spi.record.TopicPartition;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BatchReaderTest {
    private static final TopicPartition PARTITION = new TopicPartition("a", 0);
    private static final int CHECKSUM_AT = 17;
    private static final int LAST_OFFSET_DELTA_AT = 23;

    private final BatchReader reader = new BatchReader(1 << 20, true);
    private final ByteBuffer log = ByteBuffer.allocate(1 << 20);
    private final List<AbortedTransaction> aborted = new ArrayList<>();
    private final List<Long> seen = new ArrayList<>();
    private long endOffset;

    @Test
    void k6DeliversExactlyTheCommittedRecordsFromAnyOffsetInAnyPortions() {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            List<Long> committed = writeInterleavedTransactions(random);
            long from = random.nextLong(endOffset);
            int whole = log.position();
            long wholeEnd = endOffset;
            append(new BatchBuilder(), 3);
            Batches batches = fetched(whole + random.nextInt(log.position() - whole)); // The last one is cut off.

            seen.clear();
            long position = from;
            while (batches.remainingBytes() > 0) {
                reader.read(batches, position, 1 + random.nextInt(5), this::collect);
                position = reader.nextOffset();
                if (random.nextInt(8) == 0) {
                    batches.moveToHeap();
                }
            }

            assertThat(seen)
                    .as("seed %d", seed)
                    .isEqualTo(
                            committed.stream().filter(offset -> offset >= from).toList());
            assertThat(position).isEqualTo(wholeEnd).isEqualTo(batches.nextOffset());
        }
    }

    @Test
    void k6MovesPastTheOffsetsThatCompactionRemovedFromABatch() {
        append(new BatchBuilder(), 2);
        log.putInt(LAST_OFFSET_DELTA_AT, 9);
        BatchReader trusting = new BatchReader(1 << 20, false);

        trusting.read(fetched(log.position()), 0, 100, this::collect);

        assertThat(seen).containsExactly(0L, 1L);
        assertThat(trusting.nextOffset()).isEqualTo(10);
    }

    @Test
    void aFlippedBitIsReportedAfterTheBatchesBeforeIt() {
        append(new BatchBuilder(), 2);
        append(new BatchBuilder(), 3);
        log.put(log.position() - 2, (byte) 0x55);

        assertThatExceptionOfType(CorruptRecordException.class)
                .isThrownBy(() -> reader.read(fetched(log.position()), 0, 100, this::collect))
                .withMessageContaining("checksum")
                .satisfies(error -> assertThat(List.of(error.offset(), error.resumeOffset()))
                        .containsExactly(2L, 5L));
        assertThat(seen).containsExactly(0L, 1L);
    }

    @Test
    void theRecordAtWhichAVisitorThrewComesAgain() {
        Batches batches = failAtTheThirdOfFour();

        reader.read(batches, reader.nextOffset(), 100, this::collect);

        assertThat(seen).containsExactly(2L, 3L);
    }

    @Test
    void aStepOverThatRecordDoesNotGoThroughItsBatchAgain() {
        Batches batches = failAtTheThirdOfFour();
        log.putInt(CHECKSUM_AT, ~log.getInt(CHECKSUM_AT)); // A second pass would trip over this.

        reader.read(batches, reader.nextOffset() + 1, 100, this::collect);

        assertThat(seen).containsExactly(3L);
    }

    @Test
    void allocatesNothingPerRecord() {
        int records = 20_000;
        append(new BatchBuilder(), records);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long[] valueBytes = {0};
        Consumer<RecordView> visitor = record -> valueBytes[0] += record.value().remaining();
        reader.read(fetched(log.position()), 0, records, visitor); // Loads the classes.
        Batches batches = fetched(log.position());

        long before = threads.getCurrentThreadAllocatedBytes();
        reader.read(batches, 0, records, visitor);

        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(records);
        assertThat(valueBytes[0]).isEqualTo(2L * records * 8);
    }

    private Batches failAtTheThirdOfFour() {
        append(new BatchBuilder(), 4);
        Batches batches = fetched(log.position());
        assertThatIllegalStateException()
                .isThrownBy(() -> reader.read(batches, 0, 100, record -> {
                    if (record.offset() == 2) {
                        throw new IllegalStateException();
                    }
                }));
        return batches;
    }

    /** Returns the offsets that a reader should see. */
    private List<Long> writeInterleavedTransactions(Random random) {
        log.clear();
        aborted.clear();
        endOffset = 0;
        List<Long> committed = new ArrayList<>();
        Map<Integer, List<Long>> open = new HashMap<>();
        for (int step = 0; step < 30 || !open.isEmpty(); step++) {
            int producer = random.nextInt(3);
            BatchBuilder batch = new BatchBuilder().producer(producer, (short) 0, 0);
            if (open.containsKey(producer) && (step >= 30 || random.nextBoolean())) {
                List<Long> offsets = open.remove(producer);
                boolean commits = random.nextBoolean();
                byte[] marker = {0, 0, 0, (byte) (commits ? 1 : 0)};
                append(batch.transactional().control().add(0, marker, new byte[6]), 0);
                if (commits) {
                    committed.addAll(offsets);
                } else {
                    aborted.add(new AbortedTransaction().producerId(producer).firstOffset(offsets.get(0)));
                }
            } else if (step < 30 && random.nextInt(4) > 0) {
                batch.transactional().compression(random.nextBoolean() ? Compression.GZIP : Compression.NONE);
                open.computeIfAbsent(producer, id -> new ArrayList<>()).addAll(append(batch, 1 + random.nextInt(4)));
            } else {
                endOffset += random.nextInt(3); // Whole batches that compaction removed.
                committed.addAll(append(new BatchBuilder(), 1 + random.nextInt(4)));
            }
        }
        return committed.stream().sorted().toList();
    }

    private List<Long> append(BatchBuilder builder, int records) {
        for (int i = 0; i < records; i++) {
            builder.add(0, null, new byte[8]);
        }
        BatchView batch = new BatchView().wrap(builder.build(), 0);
        batch.assignBaseOffset(endOffset);
        batch.copyTo(log);
        endOffset = batch.lastOffset() + 1;
        return LongStream.range(batch.baseOffset(), endOffset).boxed().toList();
    }

    private void collect(RecordView record) {
        seen.add(record.offset());
    }

    private Batches fetched(int bytes) {
        return new Batches(PARTITION, log.slice(0, bytes), aborted);
    }
}
