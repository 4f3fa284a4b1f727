package io.millrace.protocol.record;

import static io.millrace.protocol.record.Batches.LENIENT;
import static io.millrace.protocol.record.Batches.MAX_INFLATED_BYTES;
import static io.millrace.protocol.record.Batches.NOW;
import static io.millrace.protocol.record.Batches.builderOf;
import static io.millrace.protocol.record.Batches.embedded;
import static io.millrace.protocol.record.Batches.kafkaBatch;
import static io.millrace.protocol.record.Batches.kafkaCodec;
import static io.millrace.protocol.record.Batches.parseWithKafka;
import static io.millrace.protocol.record.Batches.randomRecords;
import static io.millrace.protocol.record.Batches.read;
import static io.millrace.protocol.record.Batches.readWithKafka;
import static io.millrace.protocol.record.Batches.view;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.protocol.ApiException;
import io.millrace.protocol.Wire;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.record.internal.DefaultRecordBatch;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds random batches in each codec against Kafka's own code. */
class KafkaBatchesTest {
    private static final int TRIES = 30;

    private final Random random = new Random(1);
    private final BatchValidator validator = new BatchValidator(MAX_INFLATED_BYTES);
    private final RecordCursor cursor = new RecordCursor(MAX_INFLATED_BYTES);

    @ParameterizedTest
    @EnumSource
    void c7AcceptsKafkasBatchesUntouchedAndReadsNullAndEmptyApart(Compression codec) {
        for (int i = 0; i < TRIES; i++) {
            List<SimpleRecord> records = randomRecords(random);
            ByteBuffer sent = kafkaBatch(codec, records);
            ByteBuffer frame = embedded(sent, random.nextBoolean());

            BatchView batch = validator.validate(frame, LENIENT, NOW);

            assertThat(batch.buffer()).isSameAs(frame).isEqualTo(sent);
            assertThat(batch.compression()).isEqualTo(codec);
            assertThat(read(cursor.wrap(batch))).isEqualTo(records);
        }
    }

    @ParameterizedTest
    @EnumSource
    void p4KafkaReadsTheBatchesWeBuild(Compression codec) {
        for (int i = 0; i < TRIES; i++) {
            List<SimpleRecord> records = randomRecords(random);

            ByteBuffer built = builderOf(codec, records).build();

            assertThat(readWithKafka(view(built))).isEqualTo(records);
            if (codec == Compression.NONE) {
                assertThat(built).isEqualTo(kafkaBatch(codec, records));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void recompressesIntoTheTopicsCodecAndKeepsTheProducer(Compression target) {
        List<Compression> sources = List.of(Compression.values());
        for (int i = 0; i < TRIES; i++) {
            List<SimpleRecord> records = randomRecords(random);
            ByteBuffer sent = builderOf(sources.get(i % sources.size()), records)
                    .producer(9, (short) 8, 7)
                    .transactional()
                    .build();

            BatchView batch =
                    validator.validate(embedded(sent, random.nextBoolean()), Batches.rules(target, false), NOW);

            RecordBatch parsed = parseWithKafka(batch);
            assertThat(parsed.compressionType()).isEqualTo(kafkaCodec(target).type());
            assertThat(parsed.isTransactional()).isTrue();
            assertThat(parsed.producerId()).isEqualTo(9);
            assertThat(parsed.producerEpoch()).isEqualTo((short) 8);
            assertThat(parsed.baseSequence()).isEqualTo(7);
            assertThat(readWithKafka(batch)).isEqualTo(records);
        }
    }

    @ParameterizedTest
    @EnumSource
    void w8ADamagedBatchIsRefusedOrKafkaReadsItAsWeDo(Compression codec) {
        int accepted = 0;
        for (int i = 0; i < 100; i++) {
            List<SimpleRecord> records = randomRecords(random);
            byte[] original = Utils.toArray(kafkaBatch(codec, records.subList(0, Math.min(2, records.size()))));
            for (int mutation = 0; mutation < 40; mutation++) {
                ByteBuffer damaged = ByteBuffer.wrap(Wire.mutate(original, 0, random));
                if (damaged.remaining() >= BatchView.HEADER_BYTES && random.nextInt(8) > 0) {
                    Batches.resealed(damaged);
                }
                accepted += isAcceptedAndReadable(damaged) ? 1 : 0;
            }
        }
        assertThat(accepted).isBetween(100, 3900);
    }

    private boolean isAcceptedAndReadable(ByteBuffer damaged) {
        BatchView batch;
        try {
            batch = validator.validate(damaged, LENIENT, NOW);
        } catch (ApiException e) {
            return false;
        }
        assertThat(read(cursor.wrap(batch))).isEqualTo(readWithKafka(batch));
        return true;
    }

    @Test
    void theHeaderAloneGivesEveryField() {
        ByteBuffer whole = MemoryRecords.withTransactionalRecords(
                        100L,
                        kafkaCodec(Compression.LZ4),
                        9L,
                        (short) 8,
                        7,
                        6,
                        new SimpleRecord(NOW, new byte[1]),
                        new SimpleRecord(NOW + 5, new byte[1]))
                .buffer();

        BatchView header = view(embedded(whole.slice(0, BatchView.HEADER_BYTES), true));

        assertThat(header)
                .returns(whole.remaining(), BatchView::sizeInBytes)
                .returns(100L, BatchView::baseOffset)
                .returns(101L, BatchView::lastOffset)
                .returns(6, BatchView::leaderEpoch)
                .returns(BatchView.MAGIC, BatchView::magic)
                .returns(Compression.LZ4, BatchView::compression)
                .returns(true, BatchView::isTransactional)
                .returns(false, BatchView::isControl)
                .returns(false, BatchView::hasLogAppendTime)
                .returns(NOW, BatchView::baseTimestamp)
                .returns(NOW + 5, BatchView::maxTimestamp)
                .returns(9L, BatchView::producerId)
                .returns((short) 8, BatchView::producerEpoch)
                .returns(7, BatchView::baseSequence)
                .returns(8, BatchView::lastSequence)
                .returns(2, BatchView::recordCount)
                .returns(false, BatchView::hasValidChecksum);
    }

    @Test
    void p8TheLastSequenceWrapsToZero() {
        var three = new BatchBuilder().add(NOW, null, null).add(NOW, null, null).add(NOW, null, null);

        assertThat(view(three.build()).lastSequence()).isEqualTo(BatchView.NO_SEQUENCE);
        assertThat(view(three.producer(1, (short) 0, Integer.MAX_VALUE - 2).build())
                        .lastSequence())
                .isEqualTo(Integer.MAX_VALUE);
        assertThat(view(three.producer(1, (short) 0, Integer.MAX_VALUE - 1).build())
                        .lastSequence())
                .isZero();
    }

    @Test
    void stampingTheOffsetAndEpochKeepsTheChecksum() {
        BatchView batch = view(
                new BatchBuilder().add(NOW, null, null).add(NOW, null, null).build());

        batch.assignBaseOffset(40);
        batch.assignLeaderEpoch(3);

        assertThat(parseWithKafka(batch).partitionLeaderEpoch()).isEqualTo(3);
        assertThat(parseWithKafka(batch).lastOffset()).isEqualTo(41);
        assertThat(cursor.wrap(batch).next() && cursor.next()).isTrue();
        assertThat(cursor.offset()).isEqualTo(41);
    }

    @Test
    void aBatchThatCompactionEmptiedHasNoRecords() {
        ByteBuffer empty = ByteBuffer.allocate(BatchView.HEADER_BYTES);
        DefaultRecordBatch.writeEmptyHeader(
                empty, BatchView.MAGIC, 1, (short) 0, 0, 5, 9, 0, TimestampType.CREATE_TIME, NOW, false, false);

        assertThat(cursor.wrap(view(empty.flip())).next()).isFalse();
    }
}
