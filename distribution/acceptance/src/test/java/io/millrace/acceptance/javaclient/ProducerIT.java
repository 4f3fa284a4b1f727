package io.millrace.acceptance.javaclient;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.millrace.acceptance.support.Batches;
import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.SharedServer;
import io.millrace.acceptance.support.Texts;
import io.millrace.acceptance.support.Topic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InvalidTimestampException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.record.internal.CompressionType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(SharedServer.class)
record ProducerIT(Server server) {
    private static final List<String> VALUES = Texts.numbered(2000);

    @ParameterizedTest
    @ValueSource(strings = {"0", "1", "all"})
    void deliversInOrderWithAcks(String acks) throws Exception {
        TopicPartition partition = server.createTopic(1).partition(0);

        server.write(partition, VALUES, Map.of("acks", acks, "enable.idempotence", false));

        Server.patiently()
                .until(() -> server.offset(partition, OffsetSpec.latest()).offset() == VALUES.size());
        assertThat(server.readValues(partition)).isEqualTo(VALUES);
    }

    @Test
    void idempotentProducersSharePartitionsAndFindEachRecordAtItsAcknowledgedOffset() throws Exception {
        Topic topic = server.createTopic(4);
        var acknowledgements = new HashMap<String, Future<RecordMetadata>>();
        Map<String, ?> settings = Map.of("enable.idempotence", true, "batch.size", 1000);
        try (var first = server.producer(settings);
                var second = server.producer(settings)) {
            for (String value : VALUES) {
                var producer = acknowledgements.size() % 2 == 0 ? first : second;
                acknowledgements.put(value, producer.send(new ProducerRecord<>(topic.name(), value, value)));
            }
        }

        for (int index = 0; index < 4; index++) {
            for (ConsumerRecord<String, String> record : server.read(topic.partition(index))) {
                RecordMetadata acknowledged =
                        acknowledgements.remove(record.value()).get();
                assertThat(tuple(record.partition(), record.offset()))
                        .isEqualTo(tuple(acknowledged.partition(), acknowledged.offset()));
            }
        }
        assertThat(acknowledgements).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void keepsTheProducersCodec(CompressionType codec) throws Exception {
        Topic topic = server.createTopic(1);

        server.write(topic.partition(0), VALUES, Map.of("compression.type", codec.name));

        assertThat(server.storedCodecs(topic)).containsOnly(codec);
        assertThat(server.readValues(topic.partition(0))).isEqualTo(VALUES);
    }

    @ParameterizedTest
    @CsvSource({"uncompressed, NONE", "gzip, GZIP", "snappy, SNAPPY", "lz4, LZ4", "zstd, ZSTD"})
    void storesWhatEveryCodecSendsInTheTopicsCodec(String setting, CompressionType stored) throws Exception {
        Topic topic = server.createTopic(1, Map.of("compression.type", setting));
        var sent = new ArrayList<String>();

        for (CompressionType codec : CompressionType.values()) {
            server.write(topic.partition(0), VALUES, Map.of("compression.type", codec.name));
            sent.addAll(VALUES);
        }

        assertThat(server.storedCodecs(topic)).containsOnly(stored);
        assertThat(server.readValues(topic.partition(0))).isEqualTo(sent);
    }

    @ParameterizedTest
    @ValueSource(strings = {"producer", "zstd"})
    void c7KeepsHeadersInOrderAndNullApartFromEmpty(String topicCodec) throws Exception {
        Topic topic = server.createTopic(1, Map.of("compression.type", topicCodec));
        Header[] headers = {
            new RecordHeader("twice", new byte[] {1}),
            new RecordHeader("null", null),
            new RecordHeader("leer-ä", new byte[0]),
            new RecordHeader("twice", new byte[] {2})
        };

        send(new ProducerRecord<>(topic.name(), 0, null, null, "", List.of(headers)));
        send(new ProducerRecord<>(topic.name(), 0, "", null));

        List<ConsumerRecord<String, String>> records = server.read(topic.partition(0));
        assertThat(records)
                .extracting(ConsumerRecord::key, ConsumerRecord::value)
                .containsExactly(tuple(null, ""), tuple("", null));
        assertThat(records.get(0).headers()).containsExactly(headers);
        assertThat(records.get(1).headers()).isEmpty();
    }

    @Test
    void keepsTheProducersTimestampByDefault() throws Exception {
        Topic topic = server.createTopic(1);

        assertThat(sendAt(topic, Batches.RECENTLY).timestamp()).isEqualTo(Batches.RECENTLY);

        assertThat(server.read(topic.partition(0)))
                .extracting(ConsumerRecord::timestampType, ConsumerRecord::timestamp)
                .containsExactly(tuple(TimestampType.CREATE_TIME, Batches.RECENTLY));
    }

    @ParameterizedTest
    @ValueSource(strings = {"producer", "gzip"})
    void stampsTheBrokersTimeUnderLogAppendTime(String topicCodec) throws Exception {
        Topic topic = server.createTopic(
                1, Map.of("message.timestamp.type", "LogAppendTime", "compression.type", topicCodec));
        long before = System.currentTimeMillis();

        long stamped = sendAt(topic, Batches.RECENTLY).timestamp();

        assertThat(stamped).isBetween(before, System.currentTimeMillis());
        assertThat(server.read(topic.partition(0)))
                .extracting(ConsumerRecord::timestampType, ConsumerRecord::timestamp)
                .containsExactly(tuple(TimestampType.LOG_APPEND_TIME, stamped));
        assertThat(server.offset(topic.partition(0), OffsetSpec.forTimestamp(before))
                        .timestamp())
                .isEqualTo(stamped);
    }

    @ParameterizedTest
    @CsvSource({"message.timestamp.before.max.ms, -1", "message.timestamp.after.max.ms, 1"})
    void refusesATimestampFurtherFromNowThan(String limit, long direction) throws Exception {
        Topic topic = server.createTopic(1, Map.of(limit, "600000"));
        long now = System.currentTimeMillis();

        assertThatThrownBy(() -> sendAt(topic, now + direction * 900_000))
                .hasCauseInstanceOf(InvalidTimestampException.class);
        assertThat(sendAt(topic, now + direction * 300_000).offset()).isZero();
    }

    @Test
    void createsAnAbsentTopicWithOnePartition() throws Exception {
        String name = Topic.uniqueName();

        send(new ProducerRecord<>(name, "first"));

        assertThat(server.describe(name).partitions()).hasSize(1);
        assertThat(server.readValues(new TopicPartition(name, 0))).containsExactly("first");
    }

    @Test
    void takesALargeRecordOnceTheTopicAllowsIt() throws Exception {
        Topic topic = server.createTopic(1);
        List<String> values = List.of(Texts.random(20_000_000), "small");
        Map<String, ?> settings = Map.of("max.request.size", 21_000_000);
        assertThatThrownBy(() -> server.write(topic.partition(0), values.subList(0, 1), settings))
                .hasCauseInstanceOf(RecordTooLargeException.class);

        server.alter(topic, AlterConfigOp.OpType.SET, "max.message.bytes", "21000000");
        Server.onceAnswered(() -> server.write(topic.partition(0), values.subList(0, 1), settings));
        server.write(topic.partition(0), values.subList(1, 2));

        assertThat(server.readValues(topic.partition(0)).equals(values))
                .as("the same values came back")
                .isTrue();
    }

    private RecordMetadata sendAt(Topic topic, long timestamp) throws Exception {
        return send(new ProducerRecord<>(topic.name(), 0, timestamp, null, "timed"));
    }

    private RecordMetadata send(ProducerRecord<String, String> record) throws Exception {
        try (var producer = server.producer(Map.of())) {
            return producer.send(record).get();
        }
    }
}
