package io.millrace.producer;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.millrace.spi.record.RecordMetadata;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@SuppressWarnings("FutureReturnValueIgnored")
class CallbackTest extends ProducerFixture {
    @Test
    void k4ACallbackThatFlushesOrWaitsIsRefusedAndOneThatThrowsHarmsNothing() throws Exception {
        var producer = producer(Map.of());
        List<Throwable> refusals = new ArrayList<>();

        producer.send(record("t", "a"), (metadata, error) -> {
                    refusals.add(catchThrowable(producer::flush));
                    refusals.add(catchThrowable(producer.send(record("t", "b"))::get));
                    refusals.add(catchThrowable(producer.send(record("new", "b"))::get));
                    throw new AssertionError("planted");
                })
                .get();

        assertThat(refusals).hasSize(3).allMatch(IllegalStateException.class::isInstance);
        assertThat(producer.send(record("t", "c")).get().offset()).isEqualTo(2);
    }

    @Test
    void k4ACallbackThatClosesDoesNotWaitForItselfAndTheRestIsDelivered() throws Exception {
        var producer = producer(Map.of("linger.ms", 100_000, "max.request.size", 128));
        var allSent = new CompletableFuture<Void>();
        producer.send(record("t", "first"), (metadata, error) -> {
            allSent.join();
            producer.close();
        });
        List<Future<RecordMetadata>> rest = IntStream.range(0, 50)
                .mapToObj(i -> producer.send(record("t", "v".repeat(40))))
                .toList();
        allSent.complete(null);

        assertThat(rest.get(49).get().offset()).isEqualTo(50);
        assertThatThrownBy(() -> producer.send(record("t", "late"))).isInstanceOf(IllegalStateException.class);
    }

    @ParameterizedTest
    @CsvSource({"0,none", "0,gzip", "60,none", "60,gzip"})
    void k4EveryAcceptedRecordCompletesOnceWhenCloseRacesSend(int closeSeconds, String codec) throws Exception {
        for (int round = 0; round < 15; round++) {
            var producer = producer(
                    Map.of("buffer.memory", 4 * Page.BYTES, "max.request.size", 900, "compression.type", codec));
            String topic = "t" + round;
            var accepted = new AtomicInteger();
            var completed = new AtomicInteger();
            var written = new AtomicInteger();
            var underWay = new CountDownLatch(round * 40);
            Runnable sender = () -> assertThatThrownBy(() -> {
                while (true) {
                    producer.send(record(topic, "v".repeat(50)), (metadata, error) -> {
                        completed.incrementAndGet();
                        written.addAndGet(error == null ? 1 : 0);
                    });
                    accepted.incrementAndGet();
                    underWay.countDown();
                }
            });
            List<Thread> threads =
                    Stream.generate(() -> new Thread(sender)).limit(8).toList();
            threads.forEach(Thread::start);
            underWay.await();
            producer.close(Duration.ofSeconds(closeSeconds));
            for (Thread thread : threads) {
                thread.join();
            }

            assertThat(completed).hasValue(accepted.get());
            assertThat(written.get())
                    .isBetween(
                            closeSeconds == 0 ? 0 : accepted.get(),
                            cluster.log(topic, 0).size());
        }
    }

    @Test
    void aCallbackSendsToANewTopicAndPastAFullBufferWithoutBlocking() throws Exception {
        var producer = producer(Map.of("buffer.memory", 2 * Page.BYTES, "linger.ms", 100_000));
        List<String> values = List.of("a".repeat(3000), "b".repeat(9000), "c");
        List<Future<RecordMetadata>> futures = new ArrayList<>();
        producer.send(
                record("t", "v"),
                (metadata, error) -> values.forEach(value -> futures.add(producer.send(record("new", value)))));

        producer.flush();
        producer.flush();

        assertThat(futures.get(2).get(0, SECONDS).offset()).isEqualTo(2);
        assertThat(cluster.log("new", 0)).isEqualTo(values);
    }

    @Test
    void aCallbacksRecordForAMissingTopicFailsAfterMaxBlock() throws Exception {
        var producer = producer(Map.of("max.block.ms", 1000));
        var outcome = new CompletableFuture<Exception>();

        producer.send(
                record("t", "v"),
                (metadata, error) -> producer.send(record("missing", "v"), (unused, late) -> outcome.complete(late)));

        assertThat(outcome.get()).hasMessageContainingAll("'missing'", "max.block.ms");
    }
}
