package io.millrace.acceptance.consumer;

import static io.millrace.acceptance.support.Server.patiently;

import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.Topic;
import io.millrace.consumer.MillraceConsumer;
import io.millrace.spi.record.ConsumerRecord;
import io.millrace.spi.record.TopicPartition;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** A broker for each test class, whose groups rebalance quickly, and a group for each test. */
abstract class ConsumerFixture {
    static final Duration MOMENT = Duration.ofMillis(20);

    static final Map<String, String> QUICK_KAFKA = Map.of(
            "group.initial.rebalance.delay.ms",
            "0",
            "group.consumer.heartbeat.interval.ms",
            "100",
            "group.consumer.min.heartbeat.interval.ms",
            "100",
            "offsets.topic.num.partitions",
            "1",
            "transaction.state.log.num.partitions",
            "1",
            "group.consumer.assignment.interval.ms",
            "0",
            "log.initial.task.delay.ms",
            "100",
            "log.cleaner.backoff.ms",
            "100");
    private static final Map<String, String> QUICK_MILLRACE = Map.of("group.consumer.heartbeat-interval", "100 ms");

    static Server server;

    final String group = "group-" + UUID.randomUUID();

    @BeforeAll
    static void startServer(@TempDir Path dataDir) {
        server = Server.start(Server.spec(dataDir).withSettings(Server.IS_KAFKA ? QUICK_KAFKA : QUICK_MILLRACE));
    }

    @AfterAll
    static void stopServer() {
        server.close();
    }

    static Map<String, Object> settings(Map<String, ?> more) {
        Map<String, Object> settings = new HashMap<>(Map.of(
                "bootstrap.servers",
                server.address(),
                "key.deserializer",
                "org.apache.kafka.common.serialization.StringDeserializer",
                "value.deserializer",
                "org.apache.kafka.common.serialization.StringDeserializer",
                "fetch.max.wait.ms",
                50));
        settings.putAll(more);
        return settings;
    }

    /** In no group, and assigned partition 0. */
    static <V> MillraceConsumer<String, V> reader(Topic topic, Map<String, ?> more) {
        var consumer = new MillraceConsumer<String, V>(settings(more));
        consumer.assign(List.of(partition(topic, 0)));
        return consumer;
    }

    static MillraceConsumer<String, String> reader(Topic topic) {
        return reader(topic, Map.of());
    }

    Map<String, Object> memberSettings(String protocol, Map<String, ?> more) {
        Map<String, Object> settings = settings(more);
        settings.put("group.id", group);
        settings.put("group.protocol", protocol);
        if (protocol.equals("classic")) {
            settings.put("heartbeat.interval.ms", 100);
        }
        return settings;
    }

    MillraceConsumer<String, String> member(String protocol, Topic topic, Map<String, ?> more) {
        var consumer = new MillraceConsumer<String, String>(memberSettings(protocol, more));
        consumer.subscribe(List.of(topic.name()));
        return consumer;
    }

    static TopicPartition partition(Topic topic, int index) {
        return new TopicPartition(topic.name(), index);
    }

    /** A topic of one partition, whose values are their offsets. */
    static Topic topicWith(int records) throws Exception {
        Topic topic = server.createTopic(1);
        server.write(topic.partition(0), numbers(0, records));
        return topic;
    }

    /** The jar or folder that a class came from. */
    static Path locationOf(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    static List<String> numbers(int from, int until) {
        return IntStream.range(from, until).mapToObj(Integer::toString).toList();
    }

    /** Polls until at least this many records have come. */
    static <V> List<ConsumerRecord<String, V>> take(MillraceConsumer<String, V> consumer, int count) {
        List<ConsumerRecord<String, V>> records = new ArrayList<>();
        patiently().until(() -> {
            consumer.poll(MOMENT).forEach(records::add);
            return records.size() >= count;
        });
        return records;
    }

    static <V> List<V> values(MillraceConsumer<String, V> consumer, int count) {
        return take(consumer, count).stream().map(ConsumerRecord::value).toList();
    }

    /** As the stock admin client sees it; -1 if there is none. */
    long committed(Topic topic) throws Exception {
        var offset = server.admin()
                .listConsumerGroupOffsets(group)
                .partitionsToOffsetAndMetadata()
                .get()
                .get(topic.partition(0));
        return offset == null ? -1 : offset.offset();
    }
}
