package io.millrace.benchmarks.rig;

import io.millrace.consumer.MillraceConsumer;
import io.millrace.consumer.batch.RecordView;
import io.millrace.harness.Broker;
import io.millrace.spi.record.ConsumerRecord;
import io.millrace.spi.record.TopicPartition;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A topic that the stock producer fills once, for consumers to read from the page cache. Each timed read must arrive at
 * the same fingerprint as the first read, which checked every record. Main thread only.
 */
public final class Archive implements AutoCloseable {
    /** What an archive holds. */
    public record Contents(RecordShape shape, int records, String codec) {}

    /** For both consumers alike. The short wait only lets the stock one close sooner. */
    private static final Map<String, Object> EQUAL_SETTINGS =
            Map.of("fetch.max.bytes", 4 << 20, "isolation.level", "read_uncommitted", "fetch.max.wait.ms", 20);

    private final Broker broker;
    private final Ledger ledger;
    private final ScratchTopic topic;
    private final long expected;
    private long fingerprint;

    Archive(Broker broker, String name, Contents contents) {
        this.broker = broker;
        ledger = new Ledger(name, contents.shape());
        topic = new ScratchTopic(broker, name);
        topic.create(ledger.partitions(), Map.of());
        try (Writer writer = new Writer(broker.address(), Map.of("compression.type", contents.codec()), ledger)) {
            writer.writeToEveryPartition();
            new SplittableRandom(1)
                    .ints(contents.records() - ledger.partitions(), 0, ledger.partitions())
                    .forEach(writer::send);
            writer.flush();
        }
        try (Reader reader = new Reader(broker.address(), EQUAL_SETTINGS, ledger)) {
            reader.checkEveryRecord(record -> add(record.offset(), record.key(), record.value()));
        }
        expected = fingerprint;
    }

    public Stopwatch.Reading readWithStockConsumer() {
        try (Reader reader = new Reader(broker.address(), EQUAL_SETTINGS, ledger)) {
            return time(() ->
                    reader.read(ledger.recordCount(), record -> add(record.offset(), record.key(), record.value())));
        }
    }

    public Stopwatch.Reading readWithPoll() {
        return readWith(consumer -> {
            var records = consumer.poll(Reader.LONGEST_SILENCE);
            for (ConsumerRecord<byte[], byte[]> record : records) {
                add(record.offset(), record.key(), record.value());
            }
            return records.count();
        });
    }

    public Stopwatch.Reading readWithBatchView() {
        Consumer<RecordView> visitor = record -> add(record.offset(), record.key(), record.value());
        return readWith(consumer -> consumer.pollBatch(Reader.LONGEST_SILENCE, visitor));
    }

    @Override
    public void close() {
        topic.close();
    }

    private Stopwatch.Reading readWith(ToIntFunction<MillraceConsumer<byte[], byte[]>> poll) {
        Map<String, Object> settings = ClientSettings.of(broker.address(), EQUAL_SETTINGS);
        settings.putAll(Map.of("key.deserializer", "bytes", "value.deserializer", "bytes"));
        List<TopicPartition> partitions = IntStream.range(0, ledger.partitions())
                .mapToObj(partition -> new TopicPartition(ledger.topic(), partition))
                .toList();
        try (var consumer = new MillraceConsumer<byte[], byte[]>(settings)) {
            // Paused, or it would fetch before the stopwatch runs.
            consumer.assign(partitions);
            consumer.pause(partitions);
            consumer.position(partitions.get(0));
            return time(() -> {
                consumer.resume(partitions);
                Reader.pollUntil(ledger.recordCount(), ledger, () -> poll.applyAsInt(consumer));
            });
        }
    }

    private Stopwatch.Reading time(Runnable read) {
        fingerprint = 0;
        Stopwatch stopwatch = topic.startStopwatch();
        read.run();
        Stopwatch.Reading took = stopwatch.read();
        if (fingerprint != expected) {
            throw new IllegalStateException("Topic " + ledger.topic() + " gave other records than were written.");
        }
        return took;
    }

    private void add(long offset, byte @Nullable [] key, byte @Nullable [] value) {
        fingerprint += offset * (1 + lastByte(key)) + lastByte(value);
    }

    private void add(long offset, @Nullable ByteBuffer key, @Nullable ByteBuffer value) {
        fingerprint += offset * (1 + lastByte(key)) + lastByte(value);
    }

    private static int lastByte(byte @Nullable [] field) {
        return field == null ? 0 : field[field.length - 1];
    }

    private static int lastByte(@Nullable ByteBuffer field) {
        return field == null ? 0 : field.get(field.limit() - 1);
    }
}
