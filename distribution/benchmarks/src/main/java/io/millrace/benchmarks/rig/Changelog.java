package io.millrace.benchmarks.rig;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.millrace.harness.Broker;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A round's topic of one partition, to be compacted. It knows which records must survive. Main thread only. */
public final class Changelog implements AutoCloseable {
    private static final int VALUE_BYTES = 50;
    private static final int SEGMENT_BYTES = 128 << 20;
    private static final long SEGMENT_MILLIS = TimeUnit.MINUTES.toMillis(20);
    private static final Duration PATIENCE = Duration.ofMinutes(10);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(20);

    private final ScratchTopic topic;
    private final TopicPartition partition;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final String address;
    private final int[] lastOffsetByKey;
    private int written;

    Changelog(Broker broker, String name, int keys) {
        topic = new ScratchTopic(broker, name);
        partition = new TopicPartition(name, 0);
        address = broker.address();
        lastOffsetByKey = new int[keys];
        topic.create(
                1,
                Map.of(
                        "segment.bytes",
                        Integer.toString(SEGMENT_BYTES),
                        "segment.ms",
                        Long.toString(SEGMENT_MILLIS),
                        "min.cleanable.dirty.ratio",
                        "0"));
        Map<String, Object> settings = new HashMap<>(ClientSettings.of(address));
        settings.put("fetch.max.wait.ms", 1);
        consumer = new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        consumer.assign(List.of(partition));
    }

    /** Returns the size of the log. Its last two records have the same key, and a third closes their segment. */
    public long write() {
        Map<String, Object> settings = new HashMap<>(ClientSettings.of(address));
        settings.put("batch.size", 128 << 10);
        var random = new SplittableRandom(1);
        int lastKey = lastOffsetByKey.length - 1;
        try (var producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer())) {
            for (int key = 0; key < lastKey; key++) {
                send(producer, key, 0);
                if (key % 2 == 1) {
                    send(producer, random.nextInt(key), 0);
                }
            }
            send(producer, lastKey - 1, 0);
            send(producer, lastKey - 1, 0);
            producer.flush();
            send(producer, lastKey, 2 * SEGMENT_MILLIS);
        }
        return topic.sizeInBytes();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A lost record fails the check.
    private void send(KafkaProducer<byte[], byte[]> producer, int key, long aheadMillis) {
        lastOffsetByKey[key] = written++;
        long timestamp = System.currentTimeMillis() + aheadMillis;
        producer.send(new ProducerRecord<>(partition.topic(), 0, timestamp, keyBytes(key), valueBytes(key)));
    }

    private static byte[] keyBytes(int key) {
        return ("account-" + key).getBytes(US_ASCII);
    }

    private static byte[] valueBytes(int key) {
        byte[] value = new byte[VALUE_BYTES];
        Arrays.fill(value, (byte) key);
        return value;
    }

    public Stopwatch startStopwatch() {
        return topic.startStopwatch();
    }

    /** Turns compaction on. Both brokers work from old to new, so it is done when the last loser is gone. */
    public void compact() {
        topic.set("cleanup.policy", "compact");
        long lastLoser = written - 3L;
        long startNanos = System.nanoTime();
        do {
            if (System.nanoTime() - startNanos > PATIENCE.toNanos()) {
                throw new IllegalStateException("Topic " + partition.topic() + " was not compacted.");
            }
            LockSupport.parkNanos(POLL_INTERVAL.toNanos());
            consumer.seek(partition, lastLoser);
        } while (consumer.poll(PATIENCE).iterator().next().offset() == lastLoser);
    }

    /** Each key is there once, with its last record. */
    public void checkEveryRecord() {
        consumer.seek(partition, 0);
        int found = 0;
        while (consumer.position(partition) < written) {
            for (ConsumerRecord<byte[], byte[]> record : consumer.poll(PATIENCE)) {
                String key = new String(record.key(), US_ASCII);
                int number = Integer.parseInt(key, key.indexOf('-') + 1, key.length(), 10);
                if (record.offset() != lastOffsetByKey[number] || !Arrays.equals(record.value(), valueBytes(number))) {
                    throw new IllegalStateException("The record at offset " + record.offset() + " should be gone.");
                }
                found++;
            }
        }
        if (found != lastOffsetByKey.length) {
            throw new IllegalStateException("%d of %d keys survived.".formatted(found, lastOffsetByKey.length));
        }
    }

    @Override
    public void close() {
        consumer.close();
        topic.close();
    }
}
