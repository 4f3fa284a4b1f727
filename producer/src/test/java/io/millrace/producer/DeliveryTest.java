package io.millrace.producer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.client.error.TimeoutException;
import io.millrace.protocol.ErrorCode;
import io.millrace.spi.record.ProducerRecord;
import io.millrace.spi.record.RecordMetadata;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("FutureReturnValueIgnored")
class DeliveryTest extends ProducerFixture {
    private static final String LARGE = "x".repeat(200_000);

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aChangeOfLeaderKeepsTheOrderAndUsesNoRetry(boolean modern) throws Exception {
        cluster.modern = modern;
        var producer = producer(Map.of("retries", 0, "max.request.size", 500));
        List<String> values =
                IntStream.range(0, 4000).mapToObj(Integer::toString).toList();
        List<Future<RecordMetadata>> futures = new ArrayList<>();
        for (String value : values) {
            futures.add(producer.send(record("t", value)));
            if (futures.size() == values.size() / 2) {
                futures.get(100).get();
                cluster.leader = 1;
                // A modern broker names the leader in its refusal, and stale metadata must not undo that.
                cluster.leaderInMetadata = modern ? 0 : 1;
            }
        }

        for (int offset = 0; offset < values.size(); offset++) {
            assertThat(futures.get(offset).get().offset()).isEqualTo(offset);
        }
        assertThat(cluster.log("t", 0)).isEqualTo(values);
    }

    @Test
    void k1ABatchThatExpiresOnTheWireKeepsItsMemoryUntilTheWriteEnds() throws Exception {
        var producer = producer(Map.of(
                "buffer.memory",
                256 << 10,
                "delivery.timeout.ms",
                1000,
                "max.block.ms",
                1000,
                "send.buffer.bytes",
                4096));
        producer.partitionsFor("other");
        producer.send(record("t", "warm")).get();
        cluster.gate = new CountDownLatch(1);

        assertThatThrownBy(producer.send(record("t", LARGE))::get)
                .hasCauseInstanceOf(TimeoutException.class)
                .hasMessageContainingAll("t-0", cluster.address(0), "delivery.timeout.ms", "may have been written");
        assertThatThrownBy(producer.send(record("other", "y".repeat(LARGE.length())))::get)
                .hasMessageContainingAll("buffer.memory", "max.block.ms");
        cluster.gate.countDown();
        producer.send(record("t", LARGE + "!")).get();

        assertThat(cluster.log("t", 0)).containsExactly("warm", LARGE, LARGE + "!");
    }

    @Test
    void aLoneRecordLeavesAtOnceUnlessLingerIsSet() throws Exception {
        var lingering = producer(Map.of("linger.ms", 100_000, "batch.size", 1000));
        Future<RecordMetadata> waiting = lingering.send(record("slow", "v"));

        producer(Map.of()).send(record("t", "v")).get();
        assertThat(waiting).isNotDone();
        lingering.send(record("slow", "v".repeat(1000)));

        assertThat(waiting.get().offset()).isZero();
    }

    @Test
    void aFullBufferEndsLingering() throws Exception {
        var producer = producer(Map.of("linger.ms", 100_000, "buffer.memory", Page.BYTES));
        Future<RecordMetadata> first = producer.send(record("t", "v"));

        producer.send(record("other", "v"));

        assertThat(first.get().offset()).isZero();
    }

    @Test
    void anUnreachableBrokerIsNamedWithTheCause() throws Exception {
        try (var notListening = new Socket()) {
            notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String address = FakeCluster.host() + ":" + notListening.getLocalPort();

            assertThatThrownBy(producer(Map.of("bootstrap.servers", address, "max.block.ms", 1000))
                            .send(record("t", "v"))::get)
                    .hasCauseInstanceOf(TimeoutException.class)
                    .hasMessageContainingAll("max.block.ms", address, "refused");
            assertThat(producer(Map.of("bootstrap.servers", List.of(address, cluster.address(1))))
                            .send(record("t", "v"))
                            .get()
                            .offset())
                    .isZero();
        }
    }

    @Test
    void whatCannotBeQueuedFailsThroughTheFutureAndTheCallback() {
        var producer = producer(Map.of("max.block.ms", 1000, "max.request.size", 1000));
        List<Exception> told = new ArrayList<>();
        Callback callback = (metadata, error) -> told.add(error);

        assertThatThrownBy(producer.send(record("missing", "v"), callback)::get)
                .hasMessageContainingAll("'missing'", "Create it");
        assertThatThrownBy(producer.send(new ProducerRecord<>("t", 2, "k", "v"), callback)::get)
                .hasMessageContaining("partitions 0 to 1");
        assertThatThrownBy(producer.send(record("t", LARGE), callback)::get)
                .hasCauseInstanceOf(RecordTooLargeException.class)
                .hasMessageContaining("max.request.size");
        assertThatThrownBy(producer.send(record("t".repeat(40_000), "v"), callback)::get)
                .hasMessageContaining("1 to 249");
        assertThat(told).hasSize(4).doesNotContainNull();
    }

    @Test
    void aRefusedProducerIdFailsRecordsWithoutWaiting() {
        cluster.producerIdError = ErrorCode.CLUSTER_AUTHORIZATION_FAILED;

        assertThatThrownBy(producer(Map.of()).send(record("t", "v"))::get)
                .hasMessageContainingAll("CLUSTER_AUTHORIZATION_FAILED", "enable.idempotence");
    }

    @Test
    void aTopicThatFallsIdleBetweenRecordsGoesOnInOrder() throws Exception {
        var producer = producer(Map.of("metadata.max.idle.ms", 1, "metadata.max.age.ms", 1, "retry.backoff.ms", 1));
        for (int offset = 0; offset < 300; offset++) {
            assertThat(producer.send(record("t" + offset % 30, "v")).get().offset())
                    .isEqualTo(offset / 30);
        }
    }

    @Test
    void aThreadThatWasInterruptedEarlierStillDeliversOnClosing() {
        var producer = producer(Map.of("linger.ms", 100_000));
        producer.send(record("t", "v"));
        Thread.currentThread().interrupt();

        producer.close();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(cluster.log("t", 0)).containsExactly("v");
    }

    @Test
    void closingInHasteFailsWhatIsLeft() throws Exception {
        var producer = producer(Map.of());
        producer.send(record("t", "warm")).get();
        cluster.gate = new CountDownLatch(1);
        Future<RecordMetadata> stuck = producer.send(record("t", LARGE));

        producer.close(Duration.ofMillis(50));

        assertThat(stuck).isDone();
        assertThatThrownBy(stuck::get).hasMessageContaining("closed");
        assertThatThrownBy(() -> producer.send(record("t", "late"))).isInstanceOf(IllegalStateException.class);
    }
}
