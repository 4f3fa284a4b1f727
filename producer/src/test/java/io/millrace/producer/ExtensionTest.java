package io.millrace.producer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.millrace.client.cluster.PartitionInfo;
import io.millrace.core.config.ConfigurationException;
import io.millrace.spi.interceptor.ProducerInterceptor;
import io.millrace.spi.partitioner.Partitioner;
import io.millrace.spi.record.ProducerRecord;
import io.millrace.spi.record.RecordMetadata;
import io.millrace.spi.serializer.SerializationException;
import io.millrace.spi.serializer.Serializer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@SuppressWarnings("FutureReturnValueIgnored")
class ExtensionTest extends ProducerFixture {
    @Test
    void k3APartitionerIsAskedOnceARecordEvenIfThatWaitsForMemory() {
        var calls = new AtomicInteger();
        Partitioner counting = (topic, key, count) -> calls.getAndIncrement() % count;
        var producer = producer(Map.of("partitioner.class", counting, "buffer.memory", Page.BYTES));

        IntStream.range(0, 40).forEach(i -> producer.send(new ProducerRecord<>("t", "v")));
        producer.flush();

        assertThat(calls).hasValue(40);
        assertThat(cluster.log("t", 1)).hasSize(20);
    }

    @Test
    void aPartitionOutOfRangeFailsThatSend() {
        Partitioner wrong = (topic, key, count) -> count;

        assertThatThrownBy(producer(Map.of("partitioner.class", wrong)).send(new ProducerRecord<>("t", "v"))::get)
                .hasMessageContaining("chose partition 2");
    }

    @Test
    void interceptorsRunInOrderAroundEachRecordAndOneThatThrowsIsSkipped() throws Exception {
        List<String> events = new CopyOnWriteArrayList<>();
        ProducerInterceptor<String, String> upper =
                given -> record(given.topic(), given.value().toUpperCase(Locale.ROOT));
        ProducerInterceptor<String, String> broken = given -> {
            throw new IllegalStateException("planted");
        };
        ProducerInterceptor<String, String> watching = new ProducerInterceptor<>() {
            @Override
            public ProducerRecord<String, String> onSend(ProducerRecord<String, String> given) {
                events.add("send " + given.value());
                return given;
            }

            @Override
            public void onAcknowledgement(RecordMetadata metadata, Exception error) {
                events.add("ack " + metadata.offset());
            }

            @Override
            public void close() {
                events.add("close");
            }
        };
        var producer =
                producer(Map.of("interceptor.classes", List.of(upper, broken, watching), "max.request.size", 200));

        producer.send(record("t", "a"), (metadata, error) -> events.add("callback"))
                .get();
        producer.send(record("t", "b")).get();
        producer.send(record("", "c"));
        producer.close();

        assertThat(events)
                .containsExactly("send A", "ack 0", "callback", "send B", "ack 1", "send C", "ack -1", "close");
        assertThat(cluster.log("t", 0)).containsExactly("A", "B");
    }

    @Test
    void aSerializerMaySendAndItsFailureIsThrown() throws Exception {
        var inner = producer(Map.of());
        Serializer<String> chatty = (topic, data) -> {
            inner.send(new ProducerRecord<>("audit", 0, "another key", "seen " + data));
            return Integer.valueOf(data).toString().getBytes(UTF_8);
        };
        var producer = producer(Map.of("value.serializer", chatty));

        assertThatThrownBy(() -> producer.send(record("t", "x")))
                .isInstanceOf(SerializationException.class)
                .hasMessageContainingAll("value", "'t'", "NumberFormat");
        producer.send(record("t", "7")).get();
        inner.flush();

        assertThat(cluster.log("t", 0)).containsExactly("7");
        assertThat(cluster.log("audit", 0)).containsExactly("seen x", "seen 7");
    }

    @Test
    void allProblemsInTheSettingsComeTogether() {
        assertThatThrownBy(() -> producer(Map.of(
                        "acks",
                        1,
                        "enable.idempotence",
                        true,
                        "linger.msec",
                        5,
                        "compression.type",
                        "zsdt",
                        "value.serializer",
                        "strng",
                        "transactional.id",
                        "x")))
                .isInstanceOfSatisfying(
                        ConfigurationException.class,
                        refusal -> assertThat(refusal.problems()).hasSize(5))
                .hasMessageContainingAll(
                        "needs acks=all", "'linger.ms'", "'zstd'", "Did you mean 'string'", "does not support it");
    }

    @Test
    void settingsMayBePropertiesOrAConfig() throws Exception {
        var properties = new Properties();
        properties.putAll(Map.of("bootstrap.servers", cluster.address(0), "retries", 3, "key.serializer", "string"));
        Config config =
                ConfigFactory.parseString("bootstrap.servers = [\"%s\"], linger.ms = 1 ms, key.serializer = string"
                        .formatted(cluster.address(0)));
        Serializer<String> values = (topic, data) -> data.getBytes(UTF_8);

        try (var first = new MillraceProducer<String, String>(properties, null, values);
                var second = new MillraceProducer<String, String>(config, null, values)) {
            assertThat(first.send(record("t", "a")).get().offset()).isZero();
            assertThat(second.send(record("other", "b")).get().offset()).isZero();
            assertThat(second.partitionsFor("t"))
                    .extracting(PartitionInfo::partition)
                    .containsExactly(0, 1);
        }
    }
}
