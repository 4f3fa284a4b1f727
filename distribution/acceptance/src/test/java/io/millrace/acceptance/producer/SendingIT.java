package io.millrace.acceptance.producer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.acceptance.support.Distribution;
import io.millrace.acceptance.support.Program;
import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.SharedServer;
import io.millrace.acceptance.support.Topic;
import io.millrace.producer.MillraceProducer;
import io.millrace.producer.RecordTooLargeException;
import io.millrace.spi.record.ProducerRecord;
import io.millrace.spi.record.RecordMetadata;
import java.io.File;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(SharedServer.class)
@SuppressWarnings("FutureReturnValueIgnored")
record SendingIT(Server server) {
    @Test
    void theClassicFirstProgramRunsOnLibAloneAndCreatesItsTopic(@TempDir Path folder) throws Exception {
        String topic = Topic.uniqueName();
        Path testClasses = Path.of(FirstProgram.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        String classPath = Distribution.built().home().resolve("lib/*") + File.pathSeparator + testClasses;

        Program program = Program.run(
                folder, List.of(Program.JAVA, "-cp", classPath, FirstProgram.class.getName(), server.address(), topic));

        assertThat(program.assertSucceeded().stdout()).contains("offset 0");
        assertThat(server.readValues(new TopicPartition(topic, 0))).containsExactly("hello");
    }

    @Test
    void theStockConsumerReadsEveryPartOfARecord() throws Exception {
        Topic topic = server.createTopic(2);
        String large = "ü".repeat(100_000);
        var full = new ProducerRecord<>(topic.name(), 1, 1_700_000_000_000L, "clé", large);
        full.headers().add("trace", new byte[] {1, 2}).add("empty", null);
        RecordMetadata metadata;
        try (var producer = producer(Map.of("linger.ms", 60_000))) {
            Future<RecordMetadata> first = producer.send(full);
            producer.send(new ProducerRecord<>(topic.name(), 1, 1_600_000_000_000L, null, (String) null));
            producer.send(new ProducerRecord<>(topic.name(), 1, "", ""));
            producer.flush();
            metadata = first.get(0, SECONDS);
        }

        var records = server.read(topic.partition(1));
        assertThat(records).extracting(record -> record.key()).containsExactly("clé", null, "");
        assertThat(records).extracting(record -> record.value()).containsExactly(large, null, "");
        assertThat(records).extracting(record -> record.timestamp()).startsWith(1_700_000_000_000L, 1_600_000_000_000L);
        assertThat(records.get(0).headers().lastHeader("trace").value()).containsExactly(1, 2);
        assertThat(records.get(0).headers().lastHeader("empty").value()).isNull();
        assertThat(List.of(metadata.offset(), metadata.timestamp())).containsExactly(0L, 1_700_000_000_000L);
        assertThat(List.of(metadata.serializedKeySize(), metadata.serializedValueSize()))
                .containsExactly(4, 200_000);
    }

    @Test
    void aTopicWithTheLogAppendTimeGivesThatTimeToTheMetadata() throws Exception {
        Topic topic = server.createTopic(1, Map.of("message.timestamp.type", "LogAppendTime"));
        try (var producer = producer(Map.of())) {
            RecordMetadata metadata = producer.send(new ProducerRecord<>(topic.name(), 0, 5L, "k", "v"))
                    .get();

            assertThat(metadata.timestamp())
                    .isEqualTo(server.read(topic.partition(0)).get(0).timestamp())
                    .isGreaterThan(5);
        }
    }

    @Test
    void k2KeysGoWhereTheStockProducerPutsThem() throws Exception {
        Topic topic = server.createTopic(7);
        try (var producer = producer(Map.of())) {
            for (String key : IntStream.range(0, 50).mapToObj("k"::repeat).toList()) {
                assertThat(producer.send(new ProducerRecord<>(topic.name(), key, ""))
                                .get()
                                .partition())
                        .isEqualTo(Utils.toPositive(Utils.murmur2(key.getBytes(UTF_8))) % 7);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "gzip", "snappy", "lz4", "zstd"})
    void manyThreadsWriteInOrderWithEachCodecAndLittleMemory(String codec) throws Exception {
        var sends = new Sends(server, 2, 4, 2000);
        try (var producer =
                producer(Map.of("compression.type", codec, "buffer.memory", "256 KiB", "batch.size", 16_384))) {
            sends.start(producer).get();
        }

        sends.assertEachWrittenOnceAndInOrder(server);
        assertThat(server.storedCodecs(sends.topic()))
                .extracting(stored -> stored.name)
                .contains(codec);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "1"})
    void weakerAcksKeepTheOrder(String acks) throws Exception {
        Topic topic = server.createTopic(1);
        List<String> values =
                IntStream.range(0, 5000).mapToObj(Integer::toString).toList();
        try (var producer = producer(Map.of("acks", acks))) {
            values.forEach(value -> producer.send(new ProducerRecord<>(topic.name(), value)));
            assertThat(producer.send(new ProducerRecord<>(topic.name(), "last"))
                            .get()
                            .hasOffset())
                    .isEqualTo(acks.equals("1"));
        }

        Server.patiently()
                .until(() ->
                        server.offset(topic.partition(0), OffsetSpec.latest()).offset() > values.size());
        assertThat(server.readValues(topic.partition(0)).subList(0, values.size()))
                .isEqualTo(values);
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "lz4"})
    void aBatchThatTheTopicFindsTooLargeIsSplitAndOnlyAnOversizedRecordFails(String codec) throws Exception {
        Topic topic = server.createTopic(1, Map.of("max.message.bytes", "3000"));
        var random = new Random(1);
        List<String> values = IntStream.range(0, 300)
                .mapToObj(i -> new BigInteger(i == 150 ? 40_000 : 400, random).toString(36))
                .toList();
        List<Future<RecordMetadata>> futures;
        try (var producer = producer(Map.of("compression.type", codec, "linger.ms", 60_000, "retries", 0))) {
            futures = new ArrayList<>(values.stream()
                    .map(value -> producer.send(new ProducerRecord<>(topic.name(), value)))
                    .toList());
            producer.flush();
            assertThat(futures).allMatch(Future::isDone);
        }

        assertThatThrownBy(futures.remove(150)::get)
                .hasCauseInstanceOf(RecordTooLargeException.class)
                .hasMessageContaining("max.message.bytes");
        for (int offset = 0; offset < futures.size(); offset++) {
            assertThat(futures.get(offset).get().offset()).isEqualTo(offset);
        }
        assertThat(server.readValues(topic.partition(0)))
                .isEqualTo(values.stream().filter(value -> value.length() < 100).toList());
    }

    @Test
    void aRefusedRecordGetsTheBrokersReasonAndLaterOnesAreWritten() throws Exception {
        Topic topic = server.createTopic(1, Map.of("cleanup.policy", "compact"));
        try (var producer = producer(Map.of())) {
            producer.send(new ProducerRecord<>(topic.name(), "k", "first")).get();
            assertThatThrownBy(producer.send(new ProducerRecord<>(topic.name(), "no key"))::get)
                    .hasMessageContainingAll("INVALID_RECORD", "key");
            assertThatThrownBy(producer.send(new ProducerRecord<>("no spaces", "v"))::get)
                    .hasMessageContaining("INVALID_TOPIC_EXCEPTION");
            producer.send(new ProducerRecord<>(topic.name(), "j", "second")).get();
        }

        assertThat(server.readValues(topic.partition(0))).containsExactly("first", "second");
    }

    @Test
    void itRunsOneThreadAndClosingEndsIt() throws Exception {
        Topic topic = server.createTopic(3);
        ThreadGroup group = new ThreadGroup("application");
        var threadsWhileOpen = new CompletableFuture<List<String>>();
        Thread application = new Thread(
                group,
                () -> {
                    try (var producer = producer(Map.of("client.id", "orders", "compression.type", "zstd"))) {
                        IntStream.range(0, 1000)
                                .forEach(i -> producer.send(new ProducerRecord<>(topic.name(), "k" + i, "v")));
                        producer.flush();
                        threadsWhileOpen.complete(namesIn(group));
                    }
                },
                "main");
        application.start();
        application.join();

        assertThat(threadsWhileOpen.getNow(List.of())).containsExactlyInAnyOrder("main", "millrace-orders");
        assertThat(namesIn(group)).isEmpty();
    }

    private static List<String> namesIn(ThreadGroup group) {
        Thread[] threads = new Thread[100];
        return Arrays.stream(threads, 0, group.enumerate(threads))
                .map(Thread::getName)
                .toList();
    }

    private MillraceProducer<String, String> producer(Map<String, ?> settings) {
        return Sends.producer(server.address(), settings);
    }
}
