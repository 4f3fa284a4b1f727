package io.millrace.acceptance.javaclient;

import static io.millrace.acceptance.support.Server.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.acceptance.support.MillraceOnly;
import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.Texts;
import io.millrace.acceptance.support.Topic;
import io.millrace.harness.BrokerSpec;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Millrace runs on its defaults. Kafka is told to look for work as often. */
class CleanupIT {
    private static final Map<String, String> COMPACTED =
            Map.of("cleanup.policy", "compact", "min.cleanable.dirty.ratio", "0", "max.compaction.lag.ms", "500");

    private static Server server;

    @BeforeAll
    static void start(@TempDir Path dataDir) {
        BrokerSpec spec = Server.spec(dataDir);
        server = Server.start(
                Server.IS_KAFKA
                        ? spec.withSettings(Map.of(
                                "log.retention.check.interval.ms", "200",
                                "log.initial.task.delay.ms", "200",
                                "log.cleaner.backoff.ms", "200"))
                        : spec);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    private static long startOf(TopicPartition partition) throws Exception {
        return server.offset(partition, OffsetSpec.earliest()).offset();
    }

    /** Until its position is at the end, which it must reach even if no record is left there. */
    private static List<ConsumerRecord<String, String>> readToTheEnd(TopicPartition partition) {
        List<ConsumerRecord<String, String>> records = new ArrayList<>();
        try (var consumer = server.consumer(partition, Map.of("fetch.max.wait.ms", 10))) {
            long end = consumer.endOffsets(List.of(partition)).get(partition);
            patiently().until(() -> {
                consumer.poll(Duration.ofMillis(20)).forEach(records::add);
                return consumer.position(partition) == end;
            });
        }
        return records;
    }

    private static List<Long> offsetsIn(TopicPartition partition) {
        return readToTheEnd(partition).stream().map(ConsumerRecord::offset).toList();
    }

    @Test
    void anIdleTopicLosesItsExpiredRecordsAndKeepsItsOffsets() throws Exception {
        TopicPartition partition =
                server.createTopic(1, Map.of("retention.ms", "500")).partition(0);
        server.write(partition, List.of("a", "b"));

        patiently().until(() -> startOf(partition) == 2);

        assertThat(server.offset(partition, OffsetSpec.latest()).offset()).isEqualTo(2);
    }

    @Test
    void retentionBySizeLeavesAtLeastTheLimit() throws Exception {
        Topic topic = server.createTopic(1, Map.of("segment.bytes", "1048576"));
        TopicPartition partition = topic.partition(0);
        server.write(partition, Collections.nCopies(10, Texts.random(400_000)));

        server.alter(topic, AlterConfigOp.OpType.SET, "retention.bytes", "1500000");

        patiently().until(() -> startOf(partition) > 0);
        assertThat(offsetsIn(partition)).containsExactly(6L, 7L, 8L, 9L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "gzip", "snappy", "lz4", "zstd"})
    void c1CompactionKeepsTheLatestRecordOfEachKeyAtItsOffset(String codec) throws Exception {
        TopicPartition partition = server.createTopic(1, COMPACTED).partition(0);
        var random = new Random(1);
        Map<String, Long> latest = new HashMap<>();
        try (var producer = server.producer(Map.of("compression.type", codec))) {
            for (long offset = 0; offset < 20_000; offset++) {
                String key = "key " + random.nextInt(3000);
                latest.put(key, offset);
                var unused = producer.send(new ProducerRecord<>(partition.topic(), key, key + " at " + offset));
            }
            // Kafka closes a segment only for a record that is too late for it.
            producer.flush();
            latest.put("last", 20_000L);
            producer.send(new ProducerRecord<>(
                            partition.topic(), 0, System.currentTimeMillis() + 1000, "last", "last at 20000"))
                    .get();
        }

        patiently().until(() -> offsetsIn(partition).size() == latest.size());

        assertThat(readToTheEnd(partition)).allSatisfy(record -> {
            assertThat(record.offset()).isEqualTo(latest.get(record.key()));
            assertThat(record.value()).isEqualTo(record.key() + " at " + record.offset());
        });
    }

    @Test
    @MillraceOnly("Kafka does not close the last segment of an idle topic")
    void c2c4ATombstoneGoesFromAnIdleTopicAndAReaderStillReachesTheEnd() throws Exception {
        Topic topic = server.createTopic(1, COMPACTED);
        server.alter(topic, AlterConfigOp.OpType.SET, "delete.retention.ms", "500");
        try (var producer = server.producer(Map.of())) {
            for (String[] record : new String[][] {{"kept", "1"}, {"gone", "1"}, {"gone", null}}) {
                producer.send(new ProducerRecord<>(topic.name(), record[0], record[1]))
                        .get();
            }
        }

        patiently().until(() -> offsetsIn(topic.partition(0)).equals(List.of(0L)));
    }

    @Test
    @MillraceOnly("chooses a compaction plugin")
    void theHighestVersionSurvivesWhateverTheOrderAlsoAcrossAKill() throws Exception {
        Topic topic = server.createTopic(1, Map.of("compaction.policy", "highest-version:revision"));
        try (var producer = server.producer(Map.of())) {
            for (String revision : List.of("9", "10", "2")) {
                var record = new ProducerRecord<>(topic.name(), "booking", revision);
                record.headers().add("revision", revision.getBytes(UTF_8));
                producer.send(record).get();
            }
        }
        for (var setting : COMPACTED.entrySet()) {
            server.alter(topic, AlterConfigOp.OpType.SET, setting.getKey(), setting.getValue());
        }
        patiently().until(() -> offsetsIn(topic.partition(0)).size() == 1);
        server.process().kill();
        server.restart();

        patiently().until(() -> offsetsIn(topic.partition(0)).size() == 1);

        assertThat(readToTheEnd(topic.partition(0)))
                .extracting(ConsumerRecord::value)
                .containsExactly("10");
    }

    @Test
    @MillraceOnly("chooses a retention plugin")
    void anUnknownPolicyIsRefusedWithTheNearestName() {
        assertThatThrownBy(() -> server.createTopic(1, Map.of("retention.policy", "time,sise")))
                .cause()
                .isInstanceOf(InvalidConfigurationException.class)
                .hasMessageContainingAll("retention.policy", "'sise'", "'size'");
    }
}
