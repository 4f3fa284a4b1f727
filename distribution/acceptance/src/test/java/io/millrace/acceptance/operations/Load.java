package io.millrace.acceptance.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.Texts;
import io.millrace.acceptance.support.Topic;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.record.internal.CompressionType;

/** An idempotent producer that writes numbered records to every partition from a thread of its own. */
final class Load implements AutoCloseable {
    private static final int MAX_UNACKNOWLEDGED = 2000;

    private final String name;
    private final Topic topic;
    private final int partitions;
    private final KafkaProducer<String, String> producer;
    private final Semaphore room = new Semaphore(MAX_UNACKNOWLEDGED);
    private final AtomicLong acknowledged = new AtomicLong();
    private final AtomicReference<Exception> failure = new AtomicReference<>();
    private final Map<Integer, Long> offsetsByNumber = new ConcurrentHashMap<>();
    private final CompletableFuture<Integer> sent;
    private volatile boolean stopping;

    Load(Server server, Topic topic, int partitions, CompressionType codec) {
        this.name = codec.name;
        this.topic = topic;
        this.partitions = partitions;
        producer = server.producer(Map.of(
                "enable.idempotence",
                true,
                "compression.type",
                codec.name,
                "delivery.timeout.ms",
                Integer.MAX_VALUE,
                "linger.ms",
                0,
                "reconnect.backoff.max.ms",
                50,
                "retry.backoff.max.ms",
                100));
        sent = CompletableFuture.supplyAsync(this::send, task -> new Thread(task, "load-" + name).start());
    }

    /** Waits until that many more records have been acknowledged. */
    void awaitProgress(int records) {
        long goal = acknowledged.get() + records;
        Server.patiently().until(() -> acknowledged.get() >= goal || failure.get() != null);
        assertThat(failure.get()).isNull();
    }

    /** Stops sending and waits for the acknowledgement of all that was sent. */
    void finish() {
        stopping = true;
        int count =
                sent.orTimeout(Server.PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
        Server.patiently().until(() -> acknowledged.get() == count || failure.get() != null);
        assertThat(failure.get()).isNull();
    }

    /** The partition holds each of this producer's records once, in order, at the offset that was acknowledged. */
    void assertStoredIn(int partition, List<ConsumerRecord<String, String>> records) {
        int number = partition;
        for (ConsumerRecord<String, String> record : records) {
            if (record.key().equals(name)) {
                assertThat(record.value())
                        .as("offset %d of partition %d", record.offset(), partition)
                        .isEqualTo(value(number));
                assertThat(record.offset()).as("offset of record %d", number).isEqualTo(offsetsByNumber.get(number));
                number += partitions;
            }
        }
        assertThat(number)
                .as("the first record missing from partition %d", partition)
                .isGreaterThanOrEqualTo(sent.join());
    }

    @Override
    public void close() {
        stopping = true;
        producer.close(Duration.ZERO);
    }

    private int send() {
        int count = 0;
        while (!stopping) {
            int number = count++;
            room.acquireUninterruptibly();
            var record = new ProducerRecord<>(topic.name(), number % partitions, name, value(number));
            var unused = producer.send(record, (metadata, error) -> {
                if (error == null) {
                    offsetsByNumber.put(number, metadata.offset());
                    acknowledged.incrementAndGet();
                } else {
                    failure.compareAndSet(null, error);
                }
                room.release();
            });
        }
        return count;
    }

    private static String value(int number) {
        return number + " " + Texts.random(number % 500);
    }
}
