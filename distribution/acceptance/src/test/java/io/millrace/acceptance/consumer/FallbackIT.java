package io.millrace.acceptance.consumer;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.Topic;
import io.millrace.consumer.MillraceConsumer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfSystemProperty(named = "acceptance.kafka", matches = "true", disabledReason = "Millrace always has KIP-848")
class FallbackIT {
    @Test
    void usesTheClassicProtocolWhereKip848IsTurnedOff(@TempDir Path dataDir) throws Exception {
        var classicOnly = Server.spec(dataDir)
                .withSettings(ConsumerFixture.QUICK_KAFKA)
                .withSetting("group.coordinator.rebalance.protocols", "classic");
        try (Server server = Server.start(classicOnly);
                var consumer = new MillraceConsumer<String, String>(Map.of(
                        "bootstrap.servers", server.address(),
                        "group.id", "group",
                        "key.deserializer", "string",
                        "value.deserializer", "string"))) {
            Topic topic = server.createTopic(1);
            server.write(topic.partition(0), List.of("value"));

            consumer.subscribe(List.of(topic.name()));

            assertThat(ConsumerFixture.values(consumer, 1)).containsExactly("value");
        }
    }
}
