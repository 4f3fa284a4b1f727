package io.millrace.benchmarks.rig;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Makes a topic's records and checks them later. Each is a function of its topic, partition and offset, so a count per
 * partition is all that writing has to keep. One thread at a time writes to a partition; checks come after the writing.
 */
final class Ledger {
    private static final int KEYS_PER_PARTITION = 64;
    private static final byte[] NOISE = noise();

    private final String topic;
    private final RecordShape shape;
    private final List<List<byte[]>> keysByPartition;
    private final long[] written;
    private final long[] checked;

    Ledger(String topic, RecordShape shape) {
        this.topic = topic;
        this.shape = shape;
        keysByPartition = shape.keyed() ? keysByPartition(shape.partitions()) : List.of();
        written = new long[shape.partitions()];
        checked = new long[shape.partitions()];
    }

    String topic() {
        return topic;
    }

    int partitions() {
        return shape.partitions();
    }

    long recordCount() {
        return Arrays.stream(written).sum();
    }

    ProducerRecord<byte[], byte[]> next(int partition) {
        long offset = written[partition]++;
        return new ProducerRecord<>(
                topic, shape.keyed() ? null : partition, key(partition, offset), value(partition, offset));
    }

    /** Takes the records in the order that they were read. */
    void check(ConsumerRecord<byte[], byte[]> record) {
        int partition = record.partition();
        long offset = checked[partition]++;
        if (record.offset() != offset) {
            throw wrong(partition, "offset %d came where %d was due".formatted(record.offset(), offset));
        }
        if (!Arrays.equals(record.key(), key(partition, offset))
                || !Arrays.equals(record.value(), value(partition, offset))) {
            throw wrong(partition, "the record at offset %d is not the one written there".formatted(offset));
        }
    }

    /** Follows the check of the last record. */
    void checkCount(int partition, long endOffset) {
        if (checked[partition] != written[partition] || endOffset != written[partition]) {
            throw wrong(
                    partition,
                    "%d records were written and %d read, and the log ends at %d"
                            .formatted(written[partition], checked[partition], endOffset));
        }
    }

    private byte @Nullable [] key(int partition, long offset) {
        return shape.keyed() ? keysByPartition.get(partition).get((int) (offset % KEYS_PER_PARTITION)) : null;
    }

    private byte[] value(int partition, long offset) {
        int start =
                Math.floorMod(topic.hashCode() + partition * 8191L + offset * 31, NOISE.length - shape.valueBytes());
        byte[] value = Arrays.copyOfRange(NOISE, start, start + shape.valueBytes());
        ByteBuffer.wrap(value).putInt(partition).putLong(offset);
        return value;
    }

    private IllegalStateException wrong(int partition, String what) {
        return new IllegalStateException("Topic %s, partition %d: %s.".formatted(topic, partition, what));
    }

    /** Sorts keys by the partition that the stock client gives them. */
    private static List<List<byte[]>> keysByPartition(int partitions) {
        List<List<byte[]>> keys =
                Stream.<List<byte[]>>generate(ArrayList::new).limit(partitions).toList();
        for (int candidate = 0, missing = partitions * KEYS_PER_PARTITION; missing > 0; candidate++) {
            byte[] key = ("key-" + candidate).getBytes(US_ASCII);
            List<byte[]> ofPartition = keys.get(Utils.toPositive(Utils.murmur2(key)) % partitions);
            if (ofPartition.size() < KEYS_PER_PARTITION) {
                ofPartition.add(key);
                missing--;
            }
        }
        return keys;
    }

    private static byte[] noise() {
        byte[] noise = new byte[64 << 10];
        new Random(1).nextBytes(noise);
        return noise;
    }
}
