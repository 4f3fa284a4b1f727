package io.millrace.client.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.client.config.ClientSettings;
import io.millrace.spi.Plugin;
import io.millrace.spi.extension.Factory;
import io.millrace.spi.serializer.Serializer;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ExtensionsTest {
    static final class Prefixing implements Serializer<String> {
        private String prefix;
        private int closings;

        @Override
        public void configure(Map<String, ?> settings, boolean isKey) {
            prefix = settings.get("value.serializer.prefix") + "/" + isKey + "/";
        }

        @Override
        public byte[] serialize(String topic, String data) {
            return (prefix + data).getBytes(UTF_8);
        }

        @Override
        public void close() {
            closings++;
        }
    }

    /** Named in this module's test resources. */
    public static final class Repeating implements Plugin {
        @Override
        public int spiVersion() {
            return SPI_VERSION;
        }

        @Override
        public List<Factory<Serializer<?>>> serializers() {
            return List.of(Factory.of(
                    "repeat",
                    Map.of("times", "2"),
                    settings -> {
                        int times = settings.integer("times", 1, 9);
                        Serializer<String> serializer =
                                (topic, data) -> data.repeat(times).getBytes(UTF_8);
                        return () -> serializer;
                    },
                    String.class.getName()));
        }
    }

    private static String serialize(Map<String, ?> given) {
        ClientSettings settings = ClientSettings.of(given);
        try (var extensions = new Extensions(settings)) {
            Supplier<Serializer<String>> serializer = extensions.serializer(false);
            settings.check();
            return new String(serializer.get().serialize("t", "x"), UTF_8);
        }
    }

    @Test
    void aPluginIsChosenByNameOrAliasAndGetsItsOwnSettings() {
        assertThat(serialize(Map.of("value.serializer", "repeat"))).isEqualTo("xx");
        assertThat(serialize(Map.of("value.serializer", String.class, "value.serializer.times", 3)))
                .isEqualTo("xxx");
        assertThatThrownBy(() -> serialize(Map.of("value.serializer", "repeat", "value.serializer.time", 3)))
                .hasMessageContaining("'value.serializer.times'");
    }

    @Test
    void aClassIsCreatedAndConfigured() {
        for (Object choice : List.of(Prefixing.class, Prefixing.class.getName())) {
            assertThat(serialize(Map.of("value.serializer", choice, "value.serializer.prefix", "p")))
                    .isEqualTo("p/false/x");
        }
    }

    @Test
    void anInstanceThatServesTwiceIsClosedOnce() {
        var instance = new Prefixing();
        try (var extensions = new Extensions(
                ClientSettings.of(Map.of("key.serializer", instance)).with("value.serializer", instance))) {
            assertThat(extensions.serializer(true).get())
                    .isSameAs(extensions.serializer(false).get())
                    .isSameAs(instance);
        }

        assertThat(instance.closings).isOne();
    }

    @Test
    void aBadChoiceSaysWhy() {
        assertThatThrownBy(() -> serialize(Map.of())).hasMessageContaining("needs a value");
        assertThatThrownBy(() -> serialize(Map.of("value.serializer", "repat")))
                .hasMessageContaining("Did you mean 'repeat'");
        assertThatThrownBy(() -> serialize(Map.of("value.serializer", "com.example.Missing")))
                .hasMessageContaining("class path");
        assertThatThrownBy(() -> serialize(Map.of("value.serializer", Integer.class)))
                .hasMessageContaining("does not implement");
        assertThatThrownBy(() -> serialize(Map.of("value.serializer", Serializer.class)))
                .hasMessageContaining("no constructor");
    }
}
