package io.millrace.plugin.serializers;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.spi.Plugin;
import io.millrace.spi.serializer.Deserializer;
import io.millrace.spi.serializer.Serializer;
import io.millrace.testkit.MapSettings;
import io.millrace.testkit.SerializerContract;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.serialization.Serde;
import org.junit.jupiter.api.Test;

/** Chooses a serializer by the name of Kafka's class, and compares the two. */
abstract class KafkaCompatibleContract<T> extends SerializerContract<T> {
    private final Plugin plugin = new BasicSerializersPlugin();
    private final String name;
    private final Serde<T> kafka;
    private final List<T> samples;

    KafkaCompatibleContract(String name, Serde<T> kafka, List<T> samples) {
        this.name = name;
        this.kafka = kafka;
        this.samples = samples;
    }

    @Override
    @SuppressWarnings("unchecked")
    protected Serializer<T> serializer() {
        return (Serializer<T>) MapSettings.create(
                plugin.serializers(), kafka.serializer().getClass().getName(), Map.of());
    }

    @Override
    @SuppressWarnings("unchecked")
    protected Deserializer<T> deserializer() {
        return (Deserializer<T>) MapSettings.create(
                plugin.deserializers(), kafka.deserializer().getClass().getName(), Map.of());
    }

    @Override
    protected List<T> samples() {
        return samples;
    }

    @Test
    void writesTheSameBytesAsKafka() {
        for (T sample : samples) {
            assertThat(serializer().serialize(TOPIC, sample))
                    .isEqualTo(kafka.serializer().serialize(TOPIC, sample));
        }
    }

    @Test
    void isAlsoChosenByItsShortName() {
        assertThat(MapSettings.create(plugin.serializers(), name, Map.of())).hasSameClassAs(serializer());
        assertThat(MapSettings.create(plugin.deserializers(), name, Map.of())).hasSameClassAs(deserializer());
    }
}
