package io.millrace.producer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.protocol.record.BatchView;
import io.millrace.protocol.record.Compression;
import io.millrace.protocol.record.RecordCursor;
import io.millrace.spi.record.ProducerRecord;
import io.millrace.spi.record.TopicPartition;
import io.millrace.spi.serializer.Serializer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BatchTest {
    private static final Serializer<byte[]> BYTES = (topic, data) -> data;
    private static final int PAGES = 256;

    private final PagePool pool = new PagePool((long) PAGES * Page.BYTES);

    @AfterEach
    void everyPageIsBack() {
        assertThat(pool.tryClaim(PAGES)).isTrue();
        assertThat(pool.tryClaim(1)).isFalse();
        pool.close();
    }

    @ParameterizedTest
    @EnumSource(Compression.class)
    void recordsOfAnyShapeComeBackFromTheBatchAndFromItsHalves(Compression compression) {
        for (int seed = 0; seed < 60; seed++) {
            var random = new Random(seed);
            List<ProducerRecord<byte[], byte[]>> records = Stream.generate(() -> anyRecord(random))
                    .limit(2 + random.nextInt(80))
                    .toList();
            List<String> expected = records.stream().map(BatchTest::describe).toList();
            Batch batch = fill(records);
            batch.compress(new Compressors(compression));

            assertThat(read(batch)).as("seed %d", seed).isEqualTo(expected);
            List<Batch> halves = batch.split(pool);
            assertThat(halves.stream().flatMap(half -> read(half).stream()))
                    .as("halves, seed %d", seed)
                    .isEqualTo(expected);
            halves.forEach(Batch::releaseMemory);
        }
    }

    @Test
    void k3UnkeyedRecordsMoveOnByBytesAndSpreadEvenlyWhateverTheirSize() {
        for (int recordBytes : new int[] {100, 16 << 10, 6 * (16 << 10)}) {
            var sticky = new StickyChoice(0);
            int[] choices = IntStream.range(0, 60_000)
                    .map(i -> sticky.next(recordBytes, 6))
                    .toArray();

            for (int partition = 0; partition < 6; partition++) {
                int wanted = partition;
                assertThat(Arrays.stream(choices)
                                .filter(choice -> choice == wanted)
                                .count())
                        .isBetween(9500L, 10_500L);
            }
            assertThat(Arrays.copyOf(choices, (16 << 10) / recordBytes + 1))
                    .containsOnly(choices[0], choices[(16 << 10) / recordBytes]);
        }
    }

    private Batch fill(List<ProducerRecord<byte[], byte[]>> records) {
        assertThat(pool.tryClaim(1)).isTrue();
        var outcome = new Outcome(new TopicPartition("t", 0), () -> false, 0);
        Batch batch = new Batch(new PagedBytes(pool), outcome, 0, records.get(0).timestamp());
        for (var record : records) {
            Draft draft = Draft.borrow();
            draft.fill(record, BYTES, BYTES, 0);
            assertThat(draft.soleBatchBytes()).isEqualTo(BatchView.HEADER_BYTES + draft.place(0, 0));
            assertThat(pool.tryClaim(batch.bytes().pagesToAdd(batch.place(draft))))
                    .isTrue();
            var unused = batch.add(draft, null, false);
            draft.giveBack();
        }
        return batch;
    }

    private static List<String> read(Batch batch) {
        batch.seal(new Stamp(1, (short) 2, 3));
        byte[] bytes = new byte[batch.bytes().sizeInBytes()];
        batch.bytes().copyTo(bytes, 0);
        BatchView view = new BatchView().wrap(ByteBuffer.wrap(bytes), 0);
        assertThat(view.hasValidChecksum()).isTrue();
        List<String> found = new ArrayList<>();
        for (RecordCursor cursor = new RecordCursor(1 << 24).wrap(view); cursor.next(); ) {
            assertThat(cursor.offset()).isEqualTo(found.size());
            assertThat(cursor.timestamp()).isLessThanOrEqualTo(view.maxTimestamp());
            var text = new StringBuilder(cursor.timestamp() + text(cursor.key()) + text(cursor.value()));
            while (cursor.nextHeader()) {
                text.append(text(cursor.headerKey())).append(text(cursor.headerValue()));
            }
            found.add(text.toString());
        }
        return found;
    }

    private static ProducerRecord<byte[], byte[]> anyRecord(Random random) {
        var record = new ProducerRecord<>(
                "t", 0, random.nextLong(1L << random.nextInt(1, 62)), anyField(random), anyField(random));
        for (int i = random.nextInt(6); i < 2; i++) {
            record.headers().add("é" + i, anyField(random));
        }
        return record;
    }

    private static byte[] anyField(Random random) {
        int length = random.nextInt(-1, 1 << random.nextInt(15));
        byte[] field = length < 0 ? null : new byte[length];
        for (int i = 0; i < length; i++) {
            field[i] = (byte) ('a' + random.nextInt(3));
        }
        return field;
    }

    private static String describe(ProducerRecord<byte[], byte[]> record) {
        var text = new StringBuilder(record.timestamp() + text(record.key()) + text(record.value()));
        record.headers().forEach(header -> text.append("|").append(header.key()).append(text(header.value())));
        return text.toString();
    }

    private static String text(byte[] field) {
        return text(field == null ? null : ByteBuffer.wrap(field));
    }

    private static String text(ByteBuffer field) {
        return "|" + (field == null ? null : UTF_8.decode(field));
    }
}
