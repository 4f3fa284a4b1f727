package io.millrace.producer;

import io.millrace.spi.record.ProducerRecord;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** A fake cluster, and producers for it that are closed after each test. */
@Timeout(60)
abstract class ProducerFixture {
    private final List<Producer<String, String>> producers = new ArrayList<>();
    FakeCluster cluster;

    @BeforeEach
    void startCluster() throws IOException {
        cluster = new FakeCluster();
    }

    @AfterEach
    void closeAll() throws IOException {
        producers.forEach(producer -> producer.close(Duration.ZERO));
        cluster.close();
    }

    Producer<String, String> producer(Map<String, ?> more) {
        Map<String, Object> settings = new HashMap<>(Map.of(
                "bootstrap.servers", cluster.address(0), "key.serializer", "string", "value.serializer", "string"));
        settings.putAll(more);
        producers.add(new MillraceProducer<>(settings));
        return producers.get(producers.size() - 1);
    }

    static ProducerRecord<String, String> record(String topic, String value) {
        return new ProducerRecord<>(topic, 0, null, value);
    }
}
