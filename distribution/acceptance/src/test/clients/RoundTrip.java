import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.AdminClient;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** The program of OtherClientsIT for Java clients. It uses only what Kafka 2.1 has, and prints what it reads back. */
public final class RoundTrip {
    public static void main(String[] arguments) throws Exception {
        Map<String, Object> settings = Map.of("bootstrap.servers", arguments[0]);
        var partition = new TopicPartition(arguments[1], 0);
        try (var admin = AdminClient.create(settings)) {
            var topic = new NewTopic(partition.topic(), 1, (short) 1).configs(Map.of("retention.ms", "-1"));
            admin.createTopics(List.of(topic)).all().get();
        }
        var producerSettings = new HashMap<>(settings);
        producerSettings.putAll(Map.of("compression.type", arguments[2], "enable.idempotence", true));
        write(producerSettings, partition, Files.readAllLines(Path.of(arguments[3])));
        print(settings, partition);
    }

    private static void write(Map<String, Object> settings, TopicPartition partition, List<String> lines)
            throws Exception {
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            var acknowledgements = new ArrayList<Future<?>>();
            for (String line : lines) {
                var record = new ProducerRecord<>(partition.topic(), String.valueOf(acknowledgements.size()), line);
                record.headers().add("via", "client".getBytes(UTF_8));
                acknowledgements.add(producer.send(record));
            }
            for (Future<?> acknowledgement : acknowledgements) {
                acknowledgement.get();
            }
        }
    }

    private static void print(Map<String, Object> common, TopicPartition partition) {
        var settings = new HashMap<>(common);
        // Before Kafka 2.2, a consumer without a group still looks for a coordinator if it commits.
        settings.putAll(Map.of("enable.auto.commit", false, "fetch.max.wait.ms", 10));
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.assign(List.of(partition));
            consumer.seek(partition, consumer.offsetsForTimes(Map.of(partition, 0L)).get(partition).offset());
            long end = consumer.endOffsets(List.of(partition)).get(partition);
            while (consumer.position(partition) < end) {
                consumer.poll(Duration.ofSeconds(1)).forEach(record -> System.out.println(record.value()));
            }
        }
    }
}
