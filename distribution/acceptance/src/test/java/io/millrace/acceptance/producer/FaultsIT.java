package io.millrace.acceptance.producer;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.FaultyProxy;
import io.millrace.acceptance.support.FaultyProxy.Fault;
import io.millrace.acceptance.support.MillraceOnly;
import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.Topic;
import io.millrace.spi.record.ProducerRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("FutureReturnValueIgnored")
class FaultsIT {
    private static final short PRODUCE = 0;
    private static FaultyProxy proxy;
    private static Server server;

    @BeforeAll
    static void startBehindAProxy(@TempDir Path dataDir) throws IOException {
        proxy = new FaultyProxy();
        server = Server.start(Server.spec(dataDir).withSettings(proxy.advertisement()));
        proxy.relayTo(server.process().port());
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
        proxy.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "lz4"})
    void dropsDelaysAndHalfFramesLoseRepeatAndReorderNothing(String codec) throws Exception {
        var sends = new Sends(server, 4, 8, 3000);
        var random = new Random(1);
        int faultsBefore = proxy.faults();
        proxy.follow(frame -> switch (random.nextInt(100)) {
            case 0, 1, 2 -> Fault.DROP;
            case 3, 4, 5 -> Fault.CUT;
            case 6, 7, 8, 9, 10, 11 -> Fault.DELAY;
            case 12 -> random.nextInt(4) == 0 ? Fault.SILENCE : Fault.NONE;
            default -> Fault.NONE;
        });
        Map<String, ?> settings = Map.of(
                "compression.type",
                codec,
                "max.request.size",
                16_384,
                "buffer.memory",
                "512 KiB",
                "request.timeout.ms",
                300,
                "socket.connection.setup.timeout.ms",
                300,
                "retry.backoff.ms",
                1,
                "reconnect.backoff.ms",
                1);
        try (var producer = Sends.producer(proxy.address(), settings)) {
            sends.start(producer).get();
        } finally {
            proxy.behave();
        }

        assertThat(proxy.faults() - faultsBefore).isGreaterThan(20);
        sends.assertEachWrittenOnceAndInOrder(server);
    }

    @Test
    void oneRequestCarriesEveryTopicAndPartitionOfABroker() throws Exception {
        List<Topic> topics = List.of(server.createTopic(5), server.createTopic(5));
        var requests = new AtomicInteger();
        try (var producer = Sends.producer(proxy.address(), Map.of("linger.ms", 60_000))) {
            proxy.follow(frame -> {
                requests.addAndGet(frame.apiKey() == PRODUCE && !frame.isResponse() ? 1 : 0);
                return Fault.NONE;
            });
            for (int i = 0; i < 100; i++) {
                producer.send(new ProducerRecord<>(topics.get(i % 2).name(), i % 5, null, "v"));
            }
        }

        assertThat(requests).hasValue(1);
        assertThat(server.read(topics.get(1).partition(4))).hasSize(10);
    }

    @Test
    @MillraceOnly("Kafka acknowledges before its files are safe, and needs many seconds to recover")
    void threeRetriesRideOutAKillOfTheBroker() throws Exception {
        rideOut(() -> server.process().kill());
    }

    @Test
    void threeRetriesRideOutARestartOfTheBroker() throws Exception {
        rideOut(() -> server.process().stop());
    }

    private static void rideOut(Runnable outage) throws Exception {
        var sends = new Sends(server, 3, 4, 3000);
        // Answers stop coming, so that batches are in the log but of unknown outcome when the broker goes.
        proxy.follow(frame -> frame.isResponse() && frame.apiKey() == PRODUCE && sends.completed() > 2000
                ? Fault.SILENCE
                : Fault.NONE);
        int faultsBefore = proxy.faults();
        try (var producer = Sends.producer(proxy.address(), Map.of("retries", 3, "buffer.memory", "128 KiB"))) {
            CompletableFuture<Void> sending = sends.start(producer);
            Server.patiently().until(() -> proxy.faults() > faultsBefore);
            outage.run();
            proxy.behave();
            server.restart();
            sending.get();
        }

        sends.assertEachWrittenOnceAndInOrder(server);
    }
}
