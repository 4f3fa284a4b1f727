package io.millrace.protocol.record;

import static io.millrace.protocol.ErrorCode.CORRUPT_MESSAGE;
import static io.millrace.protocol.ErrorCode.INVALID_RECORD;
import static io.millrace.protocol.ErrorCode.INVALID_TIMESTAMP;
import static io.millrace.protocol.ErrorCode.MESSAGE_TOO_LARGE;
import static io.millrace.protocol.ErrorCode.UNSUPPORTED_COMPRESSION_TYPE;
import static io.millrace.protocol.record.Batches.LENIENT;
import static io.millrace.protocol.record.Batches.MAX_INFLATED_BYTES;
import static io.millrace.protocol.record.Batches.NOW;
import static io.millrace.protocol.record.Batches.assertRefused;
import static io.millrace.protocol.record.Batches.parseWithKafka;
import static io.millrace.protocol.record.Batches.readWithKafka;
import static io.millrace.protocol.record.Batches.resealed;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.millrace.protocol.Wire;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class BatchValidatorTest {
    private static final int ATTRIBUTES_AT = 21;
    private static final int LAST_OFFSET_DELTA_AT = 23;
    private static final int MAX_TIMESTAMP_AT = 35;
    private static final int RECORD_COUNT_AT = 57;

    private final BatchValidator validator = new BatchValidator(MAX_INFLATED_BYTES);

    @Test
    void p2AnyFlippedBitUnderTheChecksumIsCorrupt() {
        for (int index = 17; index < batchAt(NOW).build().remaining(); index++) {
            ByteBuffer batch = batchAt(NOW).build();
            batch.put(index, (byte) (batch.get(index) ^ 1));

            assertRefused(CORRUPT_MESSAGE, () -> validate(batch));
        }
    }

    @ParameterizedTest
    @EnumSource
    void p2TheHeaderMustCountTheRecordsThatAreThere(Compression codec) {
        for (int[] countAndDelta : new int[][] {{1, 0}, {3, 2}, {2, 0}, {2, 2}, {0, -1}, {-1, -2}}) {
            ByteBuffer batch = batchAt(NOW, NOW).compression(codec).build();
            batch.putInt(RECORD_COUNT_AT, countAndDelta[0]).putInt(LAST_OFFSET_DELTA_AT, countAndDelta[1]);

            assertRefused(INVALID_RECORD, () -> validate(resealed(batch))).hasMessageContaining("counts");
        }
    }

    /** A record is its length, attributes, timestamp delta, offset delta, key, value and headers. */
    @ParameterizedTest
    @CsvSource({
        "0c 00 00 02 01 01 00, offset delta 1",
        "0e 00 00 00 01 01 00 00, longer than its fields",
        "0a 00 00 00 01 01, ends in the middle",
        "0e 00 00 00 01 01 00, length of 7",
        "00, length of 0",
        "0c 00 00 00 03 01 00, length of -2",
        "0c 00 00 00 01 04 00, length of 2",
        "0c 00 00 00 01 01 01, length of -1",
        "10 00 00 00 01 01 02 01 01, length of -1",
        "14 00 00 8080808010 01 01 00, too large",
        "16 00 00 808080808000 01 01 00, does not end"
    })
    void p2ABadlyFramedRecordIsInvalid(String record, String cause) {
        byte[] bytes = Wire.hex(record);
        ByteBuffer batch = ByteBuffer.allocate(BatchView.HEADER_BYTES + bytes.length)
                .put(batchAt(NOW).build().limit(BatchView.HEADER_BYTES))
                .put(bytes)
                .flip();

        assertRefused(INVALID_RECORD, () -> validate(resealed(batch))).hasMessageContainingAll("Record 0", cause);
    }

    @Test
    void p2AClientMayNotSendAControlBatchOrChooseItsOffset() {
        assertRefused(INVALID_RECORD, () -> validate(batchAt(NOW).control().build()))
                .hasMessageContaining("control");
        assertRefused(INVALID_RECORD, () -> validate(batchAt(NOW).build().putLong(0, 5)))
                .hasMessageContaining("base offset is 5");
    }

    @Test
    void needsExactlyOneWholeBatch() {
        ByteBuffer one = batchAt(NOW).build();
        int size = one.remaining();
        ByteBuffer two = ByteBuffer.allocate(2 * size).put(one.duplicate()).put(one.duplicate());

        for (int length = 0; length <= 2 * size; length++) {
            ByteBuffer sent = two.slice(0, length);
            if (length == size) {
                assertThat(validate(sent).recordCount()).isOne();
            } else {
                assertRefused(INVALID_RECORD, () -> validate(sent));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {Integer.MIN_VALUE, -12, -1, 0, 13, Integer.MAX_VALUE})
    void w8AnImpossibleLengthIsCorrupt(int length) {
        assertRefused(CORRUPT_MESSAGE, () -> validate(batchAt(NOW).build().putInt(8, length)));
    }

    @ParameterizedTest
    @ValueSource(bytes = {0, 1})
    void anOldFormatIsInvalid(byte magic) {
        var old = MemoryRecords.withRecords(magic, Batches.kafkaCodec(Compression.NONE), new SimpleRecord(new byte[0]));

        assertRefused(INVALID_RECORD, () -> validate(old.buffer())).hasMessageContaining("format " + magic);
    }

    @Test
    void anUnknownFormatOrCodecIsRefused() {
        assertRefused(CORRUPT_MESSAGE, () -> validate(batchAt(NOW).build().put(16, (byte) 3)));
        assertRefused(UNSUPPORTED_COMPRESSION_TYPE, () -> validate(withAttributes(5)));
    }

    @Test
    void theSizeLimitHoldsAsSentAndAfterRecompression() {
        BatchBuilder zeros = new BatchBuilder().add(NOW, null, new byte[1000]);
        int size = zeros.build().remaining();
        assertThat(validator.validate(zeros.build(), limitedTo(size), NOW).sizeInBytes())
                .isEqualTo(size);
        assertRefused(MESSAGE_TOO_LARGE, () -> validator.validate(zeros.build(), limitedTo(size - 1), NOW))
                .hasMessageContainingAll("as sent", "max.message.bytes");

        zeros.compression(Compression.GZIP);
        assertThat(validator.validate(zeros.build(), limitedTo(size), NOW).sizeInBytes())
                .isEqualTo(size);
        assertRefused(MESSAGE_TOO_LARGE, () -> validator.validate(zeros.build(), limitedTo(size - 1), NOW))
                .hasMessageContaining("topic's codec");
    }

    @ParameterizedTest
    @CsvSource({"0, 0, -1", "0, -1, 0", "-2, 0, 0", "-1, 0, 0"})
    void aTransactionalBatchNeedsAWholeProducer(long id, short epoch, int sequence) {
        assertRefused(
                INVALID_RECORD,
                () -> validate(batchAt(NOW)
                        .transactional()
                        .producer(id, epoch, sequence)
                        .build()));
    }

    @Test
    void withoutAProducerIdTheEpochAndSequenceAreIgnored() {
        assertThat(validate(batchAt(NOW).producer(-1, (short) 0, 0).build()).recordCount())
                .isOne();
    }

    @ParameterizedTest
    @EnumSource
    void p3WorksOutTheMaxTimestamp(Compression codec) {
        for (long stated : new long[] {-1, NOW + 1000}) {
            ByteBuffer batch = batchAt(NOW, NOW + 7, NOW - 3).compression(codec).build();

            BatchView valid = validate(resealed(batch.putLong(MAX_TIMESTAMP_AT, stated)));

            assertThat(parseWithKafka(valid).maxTimestamp()).isEqualTo(NOW + 7);
        }
    }

    @ParameterizedTest
    @EnumSource
    void stampsTheLogAppendTimeOverAnyTimestamps(Compression target) {
        var rules = new BatchRules(1000, target, true, 0, 0, false);

        BatchView batch = validator.validate(batchAt(1, NOW + 9).build(), rules, NOW);

        assertThat(readWithKafka(batch)).extracting(SimpleRecord::timestamp).containsExactly(NOW, NOW);
        assertThat(Batches.read(new RecordCursor(1000).wrap(batch))).isEqualTo(readWithKafka(batch));
    }

    @Test
    void timestampsMustBeWithinTheBoundsOrAbsent() {
        var rules = new BatchRules(1000, null, false, 10, 20, false);

        assertThat(validator
                        .validate(batchAt(NOW - 10, -1, NOW + 20).build(), rules, NOW)
                        .maxTimestamp())
                .isEqualTo(NOW + 20);
        assertRefused(
                        INVALID_TIMESTAMP,
                        () -> validator.validate(batchAt(NOW, NOW - 11).build(), rules, NOW))
                .hasMessageContainingAll("Record 1", "message.timestamp.before.max.ms");
        assertRefused(
                        INVALID_TIMESTAMP,
                        () -> validator.validate(batchAt(NOW + 21).build(), rules, NOW))
                .hasMessageContainingAll("Record 0", "message.timestamp.after.max.ms");
    }

    @Test
    void clearsTheAttributesThatOnlyABrokerSets() {
        assertThat(validate(withAttributes(0xffc8)).buffer())
                .isEqualTo(batchAt(NOW).build());
        assertRefused(
                INVALID_TIMESTAMP, () -> validator.validate(withAttributes(0x08), Batches.rules(null, true), NOW));
    }

    @ParameterizedTest
    @EnumSource
    void c7ACompactedTopicTakesAnEmptyKeyButNoNullKey(Compression codec) {
        var compacted = new BatchRules(1000, null, false, 0, 0, true);
        BatchBuilder batch = new BatchBuilder().compression(codec).add(NOW, new byte[0], null);

        assertThat(validator.validate(batch.build(), compacted, NOW).recordCount())
                .isOne();
        assertRefused(
                        INVALID_RECORD,
                        () -> validator.validate(batch.add(NOW, null, null).build(), compacted, NOW))
                .hasMessageContaining("Record 1 of the batch has no key");
    }

    @ParameterizedTest
    @EnumSource
    void allocatesNothingPerRecord(Compression codec) {
        int records = 20_000;
        BatchBuilder builder = new BatchBuilder().compression(codec);
        for (int i = 0; i < records; i++) {
            builder.add(NOW + i, new byte[4], new byte[9]).header("h", null);
        }
        ByteBuffer batch = Batches.embedded(builder.build(), true);
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        validate(batch);

        long before = threads.getCurrentThreadAllocatedBytes();
        validate(batch);

        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(records);
    }

    private BatchView validate(ByteBuffer batch) {
        return validator.validate(batch, LENIENT, NOW);
    }

    private static BatchRules limitedTo(int maxBatchBytes) {
        return new BatchRules(maxBatchBytes, Compression.NONE, false, 0, 0, false);
    }

    private static ByteBuffer withAttributes(int attributes) {
        return resealed(batchAt(NOW).build().putShort(ATTRIBUTES_AT, (short) attributes));
    }

    private static BatchBuilder batchAt(long... timestamps) {
        BatchBuilder builder = new BatchBuilder();
        for (long timestamp : timestamps) {
            builder.add(timestamp, null, new byte[3]);
        }
        return builder;
    }
}
