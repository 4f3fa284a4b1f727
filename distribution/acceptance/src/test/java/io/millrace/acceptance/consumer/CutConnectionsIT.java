package io.millrace.acceptance.consumer;

import static io.millrace.acceptance.consumer.ConsumerFixture.numbers;
import static io.millrace.acceptance.consumer.ConsumerFixture.partition;
import static io.millrace.acceptance.consumer.ConsumerFixture.values;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.FaultyProxy;
import io.millrace.acceptance.support.FaultyProxy.Fault;
import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.Topic;
import io.millrace.consumer.MillraceConsumer;
import io.millrace.spi.record.TopicPartition;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CutConnectionsIT {
    private static final List<String> WRITTEN = numbers(0, 1000);
    private static final List<Fault> FAULTS = List.of(Fault.CUT, Fault.DROP, Fault.DELAY);
    private static final int FRAMES_PER_FAULT = 12;

    @Test
    void k7CutConnectionsLoseRepeatAndResetNothing(@TempDir Path dataDir) throws Exception {
        try (var proxy = new FaultyProxy();
                var server = Server.start(Server.spec(dataDir).withSettings(proxy.advertisement()))) {
            proxy.relayTo(server.process().port());
            Topic topic = server.createTopic(1);
            server.write(topic.partition(0), WRITTEN, Map.of("batch.size", 200));

            for (String protocol : List.of("consumer", "classic")) {
                try (var consumer = member(proxy, protocol)) {
                    consumer.subscribe(List.of(topic.name()));
                    assertThat(readAndCommit(consumer, partition(topic, 0), proxy))
                            .isEqualTo(WRITTEN);
                }
            }
            assertThat(proxy.faults()).isGreaterThan(10);
        }
    }

    private static List<String> readAndCommit(
            MillraceConsumer<String, String> consumer, TopicPartition partition, FaultyProxy proxy) {
        // Joins in peace: a classic group waits out a session for a member whose first answer was lost.
        List<String> read = new ArrayList<>(values(consumer, 1));
        var random = new Random(1);
        proxy.follow(frame ->
                random.nextInt(FRAMES_PER_FAULT) == 0 ? FAULTS.get(random.nextInt(FAULTS.size())) : Fault.NONE);
        while (read.size() < WRITTEN.size()) {
            read.addAll(values(consumer, 1));
            consumer.commitSync();
            assertThat(consumer.committed(Set.of(partition)).get(partition).offset())
                    .isEqualTo(read.size());
        }
        proxy.behave();
        return read;
    }

    private static MillraceConsumer<String, String> member(FaultyProxy proxy, String protocol) {
        return new MillraceConsumer<>(Map.of(
                "bootstrap.servers",
                proxy.address(),
                "group.id",
                protocol,
                "group.protocol",
                protocol,
                "heartbeat.interval.ms",
                100,
                "max.partition.fetch.bytes",
                400,
                "retry.backoff.max.ms",
                20,
                "key.deserializer",
                "string",
                "value.deserializer",
                "string"));
    }
}
