package io.millrace.consumer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.millrace.client.config.Address;
import io.millrace.client.error.InterruptException;
import io.millrace.client.error.TimeoutException;
import io.millrace.core.config.ConfigurationException;
import io.millrace.spi.record.TopicPartition;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What needs no broker. */
class MillraceConsumerTest {
    private static final TopicPartition PARTITION = new TopicPartition("a", 0);

    /** Holds a port on which nobody listens. */
    private final Socket deaf = new Socket();

    @BeforeEach
    void holdPort() throws IOException {
        deaf.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    }

    @AfterEach
    void freePort() throws IOException {
        deaf.close();
    }

    @Test
    void reportsEveryBadSettingAtOnce() {
        var settings = Map.of(
                "max.pol.records",
                1,
                "enable.auto.commit",
                true,
                "auto.offset.reset",
                "oldest",
                "partition.assignment.strategy",
                "org.apache.kafka.clients.consumer.RangeAssignor");

        assertThatExceptionOfType(ConfigurationException.class)
                .isThrownBy(() -> consumer(settings))
                .withMessageContainingAll("max.poll.records", "Set group.id", "earliest", "cooperative-sticky");
    }

    @Test
    void aTimeOutNamesTheAddressThatDoesNotAnswer() {
        try (var consumer = consumer(Map.of())) {
            assertThatExceptionOfType(TimeoutException.class)
                    .isThrownBy(() -> consumer.endOffsets(List.of(PARTITION), Duration.ofSeconds(2)))
                    .withMessageContaining(address());
        }
    }

    @Test
    void refusesCallsThatMakeNoSenseInItsState() {
        var consumer = consumer(Map.of());
        assertThatIllegalStateException().isThrownBy(() -> consumer.poll(Duration.ZERO));
        assertThatIllegalStateException().isThrownBy(() -> consumer.seek(PARTITION, 0));
        assertThatIllegalStateException()
                .isThrownBy(() -> consumer.subscribe(List.of("a")))
                .withMessageContaining("group.id");

        consumer.close();
        consumer.close();

        assertThatIllegalStateException().isThrownBy(consumer::assignment).withMessageContaining("closed");
    }

    @Test
    void anInterruptEndsAPollAndCloseStillEndsTheThread() {
        try (var consumer = consumer(Map.of("group.id", "g", "client.id", "interrupted"))) {
            consumer.subscribe(List.of("a"));
            Thread.currentThread().interrupt();

            assertThatExceptionOfType(InterruptException.class).isThrownBy(() -> consumer.poll(Duration.ofMinutes(1)));
        }

        assertThat(Thread.interrupted()).isTrue();
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().equals("millrace-interrupted"));
    }

    @Test
    void anInterruptEndsAPollThatNeedNotWait() {
        try (var consumer = consumer(Map.of())) {
            consumer.assign(List.of(PARTITION));
            Thread.currentThread().interrupt();

            assertThatExceptionOfType(InterruptException.class).isThrownBy(() -> consumer.poll(Duration.ZERO));
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    private String address() {
        return new Address(deaf.getLocalAddress().getHostAddress(), deaf.getLocalPort()).toString();
    }

    private MillraceConsumer<String, String> consumer(Map<String, ?> more) {
        Map<String, Object> settings = new HashMap<>(more);
        settings.put("bootstrap.servers", address());
        settings.put("key.deserializer", "string");
        settings.put("value.deserializer", "string");
        return new MillraceConsumer<>(settings);
    }
}
