package io.millrace.protocol.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.Wire;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.utils.Utils;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Makes batches and reads them back, with our code and with Kafka's. Records are compared in Kafka's form. */
final class Batches {
    static final long NOW = 1_700_000_000_000L;
    static final int MAX_INFLATED_BYTES = 8 << 20;
    static final BatchRules LENIENT = rules(null, false);

    private Batches() {}

    static BatchRules rules(Compression target, boolean logAppendTime) {
        return new BatchRules(Integer.MAX_VALUE, target, logAppendTime, Long.MAX_VALUE, Long.MAX_VALUE, false);
    }

    /** One list in four is large enough to span several blocks of any codec. */
    static List<SimpleRecord> randomRecords(Random random) {
        int maxValueBytes = random.nextInt(4) == 0 ? 100_000 : 200;
        List<SimpleRecord> records = new ArrayList<>();
        for (int left = random.nextInt(1, maxValueBytes > 200 ? 12 : 100); left > 0; left--) {
            Header[] headers = new Header[random.nextInt(3)];
            Arrays.setAll(headers, i -> new RecordHeader("é".repeat(random.nextInt(3)), randomField(random, 5)));
            long timestamp = random.nextInt(8) == 0 ? random.nextLong(Long.MAX_VALUE) : NOW + random.nextInt(-99, 99);
            records.add(
                    new SimpleRecord(timestamp, randomField(random, 9), randomField(random, maxValueBytes), headers));
        }
        return records;
    }

    private static byte[] randomField(Random random, int maxBytes) {
        return switch (random.nextInt(6)) {
            case 0 -> null;
            case 1 -> new byte[0];
            case 2, 3 -> new byte[random.nextInt(maxBytes)];
            default -> Wire.randomBytes(random, random.nextInt(maxBytes));
        };
    }

    static BatchBuilder builderOf(Compression compression, List<SimpleRecord> records) {
        BatchBuilder builder = new BatchBuilder().compression(compression);
        for (SimpleRecord record : records) {
            builder.add(record.timestamp(), Utils.toNullableArray(record.key()), Utils.toNullableArray(record.value()));
            for (Header header : record.headers()) {
                builder.header(header.key(), header.value());
            }
        }
        return builder;
    }

    static org.apache.kafka.common.compress.Compression kafkaCodec(Compression compression) {
        return org.apache.kafka.common.compress.Compression.of(
                        compression.name().toLowerCase(Locale.ROOT))
                .build();
    }

    static ByteBuffer kafkaBatch(Compression compression, List<SimpleRecord> records) {
        return MemoryRecords.withRecords(kafkaCodec(compression), records.toArray(SimpleRecord[]::new))
                .buffer();
    }

    /** Also checks the checksum. */
    static RecordBatch parseWithKafka(BatchView batch) {
        ByteBuffer copy = ByteBuffer.allocate(batch.sizeInBytes());
        batch.copyTo(copy);
        RecordBatch parsed = MemoryRecords.readableRecords(copy.flip()).firstBatch();
        parsed.ensureValid();
        return parsed;
    }

    static List<SimpleRecord> readWithKafka(BatchView batch) {
        List<SimpleRecord> records = new ArrayList<>();
        parseWithKafka(batch).forEach(record -> records.add(new SimpleRecord(record)));
        return records;
    }

    static List<SimpleRecord> read(RecordCursor cursor) {
        List<SimpleRecord> records = new ArrayList<>();
        while (cursor.next()) {
            List<Header> headers = new ArrayList<>();
            while (cursor.nextHeader()) {
                String key = UTF_8.decode(cursor.headerKey()).toString();
                headers.add(new RecordHeader(key, Utils.toNullableArray(cursor.headerValue())));
            }
            records.add(new SimpleRecord(
                    cursor.timestamp(),
                    Utils.toNullableArray(cursor.key()),
                    Utils.toNullableArray(cursor.value()),
                    headers.toArray(Header[]::new)));
        }
        return records;
    }

    static BatchView view(ByteBuffer batch) {
        return new BatchView().wrap(batch, batch.position());
    }

    /** Makes the length and checksum fit a batch that was tampered with. */
    static ByteBuffer resealed(ByteBuffer batch) {
        BatchView view = view(batch);
        view.seal(batch.remaining(), view.attributes(), view.maxTimestamp());
        return batch;
    }

    /** A copy at an odd place in a larger buffer, as in a frame. */
    static ByteBuffer embedded(ByteBuffer batch, boolean direct) {
        int size = batch.remaining();
        ByteBuffer frame = direct ? ByteBuffer.allocateDirect(size + 20) : ByteBuffer.allocate(size + 20);
        return frame.slice(3, size + 17)
                .put(7, batch, batch.position(), size)
                .position(7)
                .limit(7 + size);
    }

    static AbstractThrowableAssert<?, ?> assertRefused(ErrorCode error, ThrowingCallable call) {
        return assertThatThrownBy(call).isInstanceOf(ApiException.class).hasFieldOrPropertyWithValue("error", error);
    }
}
