package io.millrace.benchmarks.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.ThreadMXBean;
import io.millrace.consumer.MillraceConsumer;
import io.millrace.harness.Broker;
import io.millrace.spi.record.TopicPartition;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A topic that one producer fills from ready-made keys and values, so that the producer's work is all that is measured.
 * Closing it checks that each record was acknowledged, and is in the log, once. Main thread only.
 */
public final class Flood implements AutoCloseable {
    /** What a timed stretch of sending took. */
    public record Reading(long records, long allocatedBytes, Stopwatch.Reading took) {}

    private static final int MIDDLE = 16;
    private static final int KEYS = 1 << 13;
    private static final int VALUE_POOL_BYTES = 1 << 19;
    private static final int BYTES_BETWEEN_CLOCK_READS = 1 << 16;
    private static final List<String> WORDS = List.of("booking ", "paid ", "room ", "guest ", "night ", "EUR ", "id=");

    private final String address;
    private final String name;
    private final RecordShape shape;
    private final ScratchTopic topic;
    private final AnyProducer producer;
    private final byte[][] keys = new byte[KEYS][];
    private final byte[][] values = new byte[KEYS][];
    private final LongAdder sent = new LongAdder();
    private final LongAdder fingerprint = new LongAdder();

    /** One counter, written by the producer's I/O thread alone. The array keeps it off the senders' cache lines. */
    private final AtomicLongArray acknowledged = new AtomicLongArray(2 * MIDDLE);

    private volatile @Nullable Exception failure;

    Flood(Broker broker, String name, RecordShape shape, Map<String, ?> settings, boolean ownClient) {
        this.address = broker.address();
        this.name = name;
        this.shape = shape;
        SplittableRandom random = new SplittableRandom(1);
        int distinctValues = Math.max(16, VALUE_POOL_BYTES / shape.valueBytes());
        for (int i = 0; i < KEYS; i++) {
            keys[i] = ("key-" + (100_000 + i)).getBytes(UTF_8);
            values[i] = i < distinctValues ? text(random, shape.valueBytes()) : values[i % distinctValues];
        }
        topic = new ScratchTopic(broker, name);
        topic.create(shape.partitions(), Map.of());
        Map<String, Object> all = ClientSettings.of(address, settings);
        producer =
                ownClient ? AnyProducer.own(all, name, this::onOutcome) : AnyProducer.stock(all, name, this::onOutcome);
        // Brings the connections, the producer id and the partitions into service.
        send(0, Math.min(KEYS, 8 * shape.partitions()));
        producer.flush().run();
    }

    /** Sends from some threads as fast as they can, until the time is up or so many bytes are sent, and flushes. */
    public Reading sendFor(Duration length, long maxBytes, int threads) throws InterruptedException {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            long sentBefore = sent.sum();
            long allocatedBefore = allocatedBytes();
            Stopwatch stopwatch = topic.startStopwatch();
            long endNanos = System.nanoTime() + length.toNanos();
            List<Callable<Boolean>> senders = IntStream.range(0, threads)
                    .<Callable<Boolean>>mapToObj(
                            thread -> () -> sendUntil(endNanos, maxBytes / threads, thread * KEYS / threads))
                    .toList();
            for (Future<Boolean> sender : pool.invokeAll(senders)) {
                sender.get();
            }
            producer.flush().run();
            Stopwatch.Reading took = stopwatch.read();
            return new Reading(sent.sum() - sentBefore, allocatedBytes() - allocatedBefore, took);
        } catch (ExecutionException e) {
            throw new IllegalStateException("A thread could not send to topic " + name + ".", e);
        } finally {
            pool.shutdown();
        }
    }

    /** Sends one record, and returns the time until its callback. It does not flush, which would hurry the record. */
    @SuppressWarnings("ThreadPriorityCheck") // Parking would add the time to wake up.
    public long timeOneRecordNanos() {
        long before = acknowledgedSoFar();
        long startNanos = System.nanoTime();
        send(Math.floorMod(before, KEYS), 1);
        while (acknowledgedSoFar() == before && failure == null) {
            Thread.yield();
        }
        return System.nanoTime() - startNanos;
    }

    @Override
    public void close() {
        try (topic) {
            producer.close().run();
            if (failure != null || acknowledgedSoFar() != sent.sum()) {
                throw new IllegalStateException(
                        "Topic %s: %d of %d records were acknowledged."
                                .formatted(name, acknowledgedSoFar(), sent.sum()),
                        failure);
            }
            readBack();
        }
    }

    private boolean sendUntil(long endNanos, long maxBytes, int firstKey) {
        int burst = Math.max(1, BYTES_BETWEEN_CLOCK_READS / shape.valueBytes());
        for (long count = 0;
                count * shape.valueBytes() < maxBytes && System.nanoTime() - endNanos < 0;
                count += burst) {
            send((int) ((firstKey + count) % KEYS), burst);
        }
        return true;
    }

    private void send(int firstKey, int count) {
        BiConsumer<byte[], byte[]> send = producer.send();
        long sum = 0;
        for (int i = firstKey; i < firstKey + count; i++) {
            byte[] key = keys[i & (KEYS - 1)];
            byte[] value = values[i & (KEYS - 1)];
            send.accept(key, value);
            sum += (long) key[key.length - 1] * value[value.length - 1];
        }
        sent.add(count);
        fingerprint.add(sum);
    }

    private void onOutcome(@Nullable Exception error) {
        if (error == null) {
            acknowledged.setRelease(MIDDLE, acknowledged.getPlain(MIDDLE) + 1);
        } else {
            failure = error;
        }
    }

    private long acknowledgedSoFar() {
        return acknowledged.get(MIDDLE);
    }

    private void readBack() {
        List<TopicPartition> partitions = IntStream.range(0, shape.partitions())
                .mapToObj(index -> new TopicPartition(name, index))
                .toList();
        Map<String, ?> settings = Map.of("key.deserializer", "bytes", "value.deserializer", "bytes");
        try (var consumer = new MillraceConsumer<byte[], byte[]>(ClientSettings.of(address, settings))) {
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            long stored = consumer.endOffsets(partitions).values().stream()
                    .mapToLong(Long::longValue)
                    .sum();
            long[] found = {0};
            long read = 0;
            for (int polled = 1; read < stored && polled > 0; read += polled) {
                polled = consumer.pollBatch(
                        Reader.LONGEST_SILENCE,
                        record -> found[0] += lastByte(record.key()) * lastByte(record.value()));
            }
            if (read != sent.sum() || found[0] != fingerprint.sum()) {
                throw new IllegalStateException(
                        "Topic %s holds %d records, which are not the %d sent.".formatted(name, read, sent.sum()));
            }
        }
    }

    private static long lastByte(@Nullable ByteBuffer field) {
        return field == null ? 0 : field.get(field.limit() - 1);
    }

    /** Words and numbers, which compress about as well as JSON does. */
    private static byte[] text(SplittableRandom random, int bytes) {
        StringBuilder text = new StringBuilder();
        while (text.length() < bytes) {
            text.append(WORDS.get(random.nextInt(WORDS.size())))
                    .append(random.nextInt(1000))
                    .append(' ');
        }
        return text.substring(0, bytes).getBytes(UTF_8);
    }

    private static long allocatedBytes() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        return Arrays.stream(threads.getThreadAllocatedBytes(threads.getAllThreadIds()))
                .filter(bytes -> bytes > 0)
                .sum();
    }
}
