package io.millrace.acceptance.producer;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.Topic;
import io.millrace.producer.MillraceProducer;
import io.millrace.producer.Producer;
import io.millrace.spi.record.ProducerRecord;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;

/** Numbered records from several threads, and the check that each completed once, and is in the log once and in order. */
final class Sends {
    private final Topic topic;
    private final int partitions;
    private final int threads;
    private final int perThread;
    private final AtomicIntegerArray completions;
    private final AtomicReferenceArray<Object> outcomes;
    private final AtomicInteger completed = new AtomicInteger();

    Sends(Server server, int partitions, int threads, int perThread) throws Exception {
        this.topic = server.createTopic(partitions);
        this.partitions = partitions;
        this.threads = threads;
        this.perThread = perThread;
        completions = new AtomicIntegerArray(threads * perThread);
        outcomes = new AtomicReferenceArray<>(threads * perThread);
    }

    static MillraceProducer<String, String> producer(String address, Map<String, ?> more) {
        Map<String, Object> settings = new HashMap<>(more);
        settings.putAll(Map.of("bootstrap.servers", address, "key.serializer", "string", "value.serializer", "string"));
        return new MillraceProducer<>(settings);
    }

    Topic topic() {
        return topic;
    }

    int completed() {
        return completed.get();
    }

    /** Returns at once. The future ends when every send has returned. */
    CompletableFuture<Void> start(Producer<String, String> producer) {
        return CompletableFuture.allOf(IntStream.range(0, threads)
                .mapToObj(thread ->
                        CompletableFuture.runAsync(() -> send(producer, thread), task -> new Thread(task).start()))
                .toArray(CompletableFuture<?>[]::new));
    }

    void assertEachWrittenOnceAndInOrder(Server server) {
        assertThat(IntStream.range(0, completions.length()).filter(number -> completions.get(number) != 1))
                .as("records that did not complete once")
                .isEmpty();
        assertThat(IntStream.range(0, outcomes.length())
                        .mapToObj(outcomes::get)
                        .filter(Exception.class::isInstance)
                        .limit(1))
                .isEmpty();
        int stored = 0;
        for (int partition = 0; partition < partitions; partition++) {
            int[] lastOfThread = new int[threads];
            Arrays.fill(lastOfThread, -1);
            for (var record : server.read(topic.partition(partition))) {
                int number = Integer.parseInt(record.key());
                assertThat(number)
                        .as("order in partition %d", partition)
                        .isGreaterThan(lastOfThread[number / perThread]);
                // Kafka forgets in a restart where it put all but the last batch.
                assertThat(outcomes.get(number))
                        .isIn(
                                partition + "@" + record.offset(),
                                partition + "@" + (Server.IS_KAFKA ? -1 : record.offset()));
                assertThat(record.value()).isEqualTo(value(number));
                lastOfThread[number / perThread] = number;
                stored++;
            }
        }
        assertThat(stored).isEqualTo(outcomes.length());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback gets the outcome.
    private void send(Producer<String, String> producer, int thread) {
        IntStream.range(thread * perThread, (thread + 1) * perThread)
                .forEach(number -> producer.send(
                        new ProducerRecord<>(topic.name(), Integer.toString(number), value(number)),
                        (metadata, error) -> {
                            completions.incrementAndGet(number);
                            outcomes.set(
                                    number, error != null ? error : metadata.partition() + "@" + metadata.offset());
                            completed.incrementAndGet();
                        }));
    }

    private static String value(int number) {
        return (number + " ").repeat(number % 500 == 0 ? 2000 : number % 30);
    }
}
