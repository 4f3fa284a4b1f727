package io.millrace.acceptance.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.message.FetchResponseData.PartitionData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.protocol.MessageUtil;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.record.internal.SimpleRecord;

/** Builds record batches, sound or damaged, and reads fetched ones. */
public final class Batches {
    public static final int ATTRIBUTES_AT = 21;
    public static final int LAST_OFFSET_DELTA_AT = 23;
    public static final int MAX_TIMESTAMP_AT = 35;
    public static final int RECORD_COUNT_AT = 57;
    public static final int RECORDS_AT = 61;
    public static final int LENGTH_AT = 8;
    public static final int CRC_AT = 17;

    /** Recent enough that retention leaves it alone, and not in the future. */
    public static final long RECENTLY =
            System.currentTimeMillis() - Duration.ofHours(1).toMillis();

    private Batches() {}

    public static MemoryRecords of(String... values) {
        return of(CompressionType.NONE, values);
    }

    public static MemoryRecords of(CompressionType codec, String... values) {
        return MemoryRecords.withRecords(Compression.of(codec).build(), records(values));
    }

    /** One record for each argument, timed that many milliseconds after {@link #RECENTLY}. */
    public static MemoryRecords timed(CompressionType codec, int... millisLater) {
        return MemoryRecords.withRecords(
                Compression.of(codec).build(),
                IntStream.of(millisLater)
                        .mapToObj(later -> new SimpleRecord(RECENTLY + later, ("at " + later).getBytes(UTF_8)))
                        .toArray(SimpleRecord[]::new));
    }

    public static MemoryRecords idempotent(long producerId, int epoch, int sequence, String... values) {
        return MemoryRecords.withIdempotentRecords(
                Compression.NONE, producerId, (short) epoch, sequence, records(values));
    }

    /** A changed copy of a batch, with a checksum that matches the change. */
    public static MemoryRecords edited(MemoryRecords batch, Consumer<ByteBuffer> edit) {
        ByteBuffer bytes = ByteBuffer.wrap(bytes(batch));
        edit.accept(bytes);
        var crc = new CRC32C();
        crc.update(bytes.array(), ATTRIBUTES_AT, bytes.capacity() - ATTRIBUTES_AT);
        return MemoryRecords.readableRecords(
                bytes.putInt(CRC_AT, (int) crc.getValue()).clear());
    }

    /** The header of a batch, followed by other bytes that it declares to be compressed with the codec. */
    public static MemoryRecords withPayload(MemoryRecords batch, CompressionType codec, byte[] payload) {
        ByteBuffer bytes = ByteBuffer.allocate(RECORDS_AT + payload.length)
                .put(bytes(batch), 0, RECORDS_AT)
                .put(payload);
        bytes.putInt(LENGTH_AT, bytes.capacity() - LENGTH_AT - Integer.BYTES);
        return edited(MemoryRecords.readableRecords(bytes.flip()), copy -> copy.putShort(ATTRIBUTES_AT, codec.id));
    }

    public static byte[] bytes(MemoryRecords records) {
        return MessageUtil.byteBufferToArray(records.buffer());
    }

    /** What follows the header of a single batch. */
    public static byte[] payload(MemoryRecords batch) {
        return Arrays.copyOfRange(bytes(batch), RECORDS_AT, batch.sizeInBytes());
    }

    /** The whole batches of a fetch that succeeded, with their checksums verified. */
    public static List<RecordBatch> in(PartitionData fetched) {
        Responses.assertError(fetched.errorCode(), Errors.NONE);
        var batches = new ArrayList<RecordBatch>();
        ((MemoryRecords) fetched.records()).batches().forEach(batches::add);
        batches.forEach(RecordBatch::ensureValid);
        return batches;
    }

    public static List<String> values(PartitionData fetched) {
        return values(in(fetched));
    }

    static List<String> values(List<RecordBatch> batches) {
        var values = new ArrayList<String>();
        batches.forEach(batch ->
                batch.forEach(record -> values.add(UTF_8.decode(record.value()).toString())));
        return values;
    }

    private static SimpleRecord[] records(String... values) {
        return Stream.of(values)
                .map(value -> new SimpleRecord(RECENTLY, value.getBytes(UTF_8)))
                .toArray(SimpleRecord[]::new);
    }
}
