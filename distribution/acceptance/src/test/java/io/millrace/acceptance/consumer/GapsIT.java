package io.millrace.acceptance.consumer;

import static io.millrace.acceptance.support.Server.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.Topic;
import io.millrace.consumer.MillraceConsumer;
import io.millrace.spi.record.TopicPartition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Logs with offsets that hold nothing to deliver. */
class GapsIT extends ConsumerFixture {
    @Test
    @EnabledIfSystemProperty(named = "acceptance.kafka", matches = "true", disabledReason = "needs transactions")
    void k6PassesOverMarkersAndAbortedRecords() throws Exception {
        Topic topic = server.createTopic(1);
        try (var one = server.producer(Map.of("transactional.id", group + "-1"));
                var other = server.producer(Map.of("transactional.id", group + "-2"))) {
            List.of(one, other).forEach(KafkaProducer::initTransactions);
            List.of(one, other).forEach(KafkaProducer::beginTransaction);
            send(one, topic, "aborted");
            send(other, topic, "first");
            send(one, topic, "aborted");
            one.abortTransaction();
            one.beginTransaction();
            send(one, topic, "second");
            one.commitTransaction();
            other.commitTransaction();
            other.beginTransaction();
            send(other, topic, "aborted");
            other.abortTransaction();
        }

        for (int fetchBytes : List.of(1, 1 << 20)) {
            try (var consumer = reader(topic, Map.of("max.partition.fetch.bytes", fetchBytes))) {
                assertThat(readUntil(consumer, topic, 9)).containsExactly("first", "second");
            }
        }
        try (var consumer = reader(topic, Map.of("isolation.level", "read_uncommitted"))) {
            assertThat(readUntil(consumer, topic, 9)).hasSize(5);
        }
    }

    @Test
    void k6ReadsACompactedLogToItsEnd() throws Exception {
        Topic topic = server.createTopic(1, Map.of("cleanup.policy", "compact", "max.compaction.lag.ms", "100"));
        try (var producer = server.producer(Map.of())) {
            for (int i = 0; i < 30; i++) {
                var unused = producer.send(new ProducerRecord<>(topic.name(), "key-" + (i % 7 == 0 ? i : 0), "" + i));
                if (i % 5 == 4) {
                    producer.flush(); // Some batches lose their first records, some their last, and some all.
                }
            }
        }
        patiently().until(() -> {
            try (var producer = server.producer(Map.of())) {
                // Kafka rolls a segment, and so can clean it, only on a write.
                producer.send(new ProducerRecord<>(topic.name(), "key-0", "later"))
                        .get();
            }
            return server.read(topic.partition(0)).get(0).offset() == 7;
        });

        try (var consumer = reader(topic)) {
            long end = consumer.endOffsets(consumer.assignment()).get(partition(topic, 0));
            assertThat(readUntil(consumer, topic, end))
                    .startsWith("7", "14", "21", "28")
                    .endsWith("later");
        }
    }

    private static void send(KafkaProducer<String, String> producer, Topic topic, String value) throws Exception {
        producer.send(new ProducerRecord<>(topic.name(), value)).get();
    }

    private static List<Object> readUntil(MillraceConsumer<String, ?> consumer, Topic topic, long endOffset) {
        TopicPartition partition = partition(topic, 0);
        List<Object> values = new ArrayList<>();
        patiently().until(() -> {
            consumer.poll(MOMENT).forEach(record -> values.add(record.value()));
            return consumer.position(partition) == endOffset;
        });
        return values;
    }
}
