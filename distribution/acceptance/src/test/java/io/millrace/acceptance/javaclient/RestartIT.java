package io.millrace.acceptance.javaclient;

import static io.millrace.acceptance.support.Responses.assertAppendedAt;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.Batches;
import io.millrace.acceptance.support.Connection;
import io.millrace.acceptance.support.MillraceOnly;
import io.millrace.acceptance.support.RawPartition;
import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.Texts;
import io.millrace.acceptance.support.Topic;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Builds up state of every kind, ends the broker, and looks at what a new process makes of the folder. */
class RestartIT {
    private static final List<String> VALUES = Texts.numbered(30_000);

    @TempDir
    private Path dataDir;

    @AutoClose
    private Server server;

    @BeforeEach
    void start() {
        server = Server.start(dataDir);
    }

    @ParameterizedTest(name = "killed: {0}")
    @ValueSource(booleans = {false, true})
    void s7KeepsTopicsSettingsAndRecordsAndRevivesNothingDeleted(boolean killed) throws Exception {
        String clusterId = clusterId();
        Topic kept = server.createTopic(1, Map.of("segment.bytes", "1048576"));
        server.write(kept.partition(0), VALUES);
        server.alter(kept, AlterConfigOp.OpType.SET, "retention.ms", "-1");
        server.admin()
                .createPartitions(Map.of(kept.name(), NewPartitions.increaseTo(2)))
                .all()
                .get();
        Topic deleted = writtenAndDeleted();
        Topic recreated = server.createTopic(new NewTopic(writtenAndDeleted().name(), 1, (short) 1));
        server.write(recreated.partition(0), List.of("fresh"));

        restart(killed);

        assertThat(clusterId()).isEqualTo(clusterId);
        assertThat(server.topicNames()).contains(kept.name(), recreated.name()).doesNotContain(deleted.name());
        assertThat(server.describe(kept.name()).topicId()).isEqualTo(kept.id());
        assertThat(server.describe(kept.name()).partitions()).hasSize(2);
        assertThat(server.setting(kept, "retention.ms").value()).isEqualTo("-1");
        assertThat(server.readValues(kept.partition(0))).isEqualTo(VALUES);
        assertThat(server.readValues(recreated.partition(0))).containsExactly("fresh");
        assertFindsByTime(kept.partition(0), 20_000);
    }

    @ParameterizedTest(name = "killed: {0}")
    @ValueSource(booleans = {false, true})
    void p5KnowsAResendAfterARestartAndHandsOutNoProducerIdTwice(boolean killed) throws Exception {
        Topic topic = server.createTopic(1);
        long producerId = server.newProducerId();
        sendSequences(topic, producerId, 0, 5);

        restart(killed);

        // Kafka saves only the last of the five batches.
        sendSequences(topic, producerId, Server.IS_KAFKA ? 4 : 0, 6);
        assertThat(server.readValues(topic.partition(0))).containsExactly("0", "1", "2", "3", "4", "5");
        assertThat(server.newProducerId()).isGreaterThan(producerId);
    }

    @Test
    @MillraceOnly("Kafka saves the log start only once a minute")
    void keepsTheLogStartAndTheEndOfAnEmptiedLogThroughAKill() throws Exception {
        Topic topic = server.createTopic(2);
        for (int index = 0; index < 2; index++) {
            server.write(topic.partition(index), List.of("a", "b"));
            server.deleteRecordsBefore(topic.partition(index), index + 1);
        }

        restart(true);
        server.write(topic.partition(1), List.of("c"));

        assertThat(server.readValues(topic.partition(0))).containsExactly("b");
        assertThat(server.read(topic.partition(1)))
                .extracting(ConsumerRecord::offset)
                .containsExactly(2L);
    }

    @Test
    void aProducerAndAConsumerCarryOnAcrossARestart() throws Exception {
        TopicPartition partition = server.createTopic(1).partition(0);
        try (var producer = server.producer(Map.of());
                var consumer = server.consumer(partition, Map.of("auto.offset.reset", "none"))) {
            producer.send(new ProducerRecord<>(partition.topic(), "before")).get();
            assertThat(consumer.poll(Server.PATIENCE))
                    .extracting(ConsumerRecord::value)
                    .containsExactly("before");

            restart(false);

            producer.send(new ProducerRecord<>(partition.topic(), "after")).get();
            assertThat(consumer.poll(Server.PATIENCE))
                    .extracting(ConsumerRecord::value)
                    .containsExactly("after");
        }
    }

    private void restart(boolean killed) throws IOException {
        if (killed) {
            server.process().kill();
        }
        server.restart();
    }

    private Topic writtenAndDeleted() throws Exception {
        Topic topic = server.createTopic(1);
        server.write(topic.partition(0), List.of("old", "older"));
        server.deleteTopic(topic);
        return topic;
    }

    private void sendSequences(Topic topic, long producerId, int first, int end) throws IOException {
        try (Connection connection = server.connect()) {
            for (int sequence = first; sequence < end; sequence++) {
                MemoryRecords batch = Batches.idempotent(producerId, 0, sequence, String.valueOf(sequence));
                assertAppendedAt(new RawPartition(connection, topic).produce(batch), sequence);
            }
        }
    }

    private void assertFindsByTime(TopicPartition partition, int offset) throws Exception {
        List<ConsumerRecord<String, String>> records = server.read(partition);
        long time = records.get(offset).timestamp();
        long first = records.stream()
                .filter(record -> record.timestamp() >= time)
                .findFirst()
                .orElseThrow()
                .offset();
        assertThat(server.offset(partition, OffsetSpec.forTimestamp(time)).offset())
                .isEqualTo(first);
    }

    private String clusterId() throws Exception {
        return server.admin().describeCluster().clusterId().get();
    }
}
