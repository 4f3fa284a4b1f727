package io.millrace.plugin.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.millrace.spi.serializer.Deserializer;
import io.millrace.testkit.MapSettings;
import io.millrace.testkit.ObjectSerializerContract;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class JsonTest extends ObjectSerializerContract {
    private static final AtomicBoolean TRAP_INITIALIZED = new AtomicBoolean();

    record Event(
            @JsonProperty("event_id") int id, @JsonIgnore String secret, Instant at, Duration took) {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.CLASS)
    interface Pet {}

    record Cat(int lives) implements Pet {}

    record Trap() implements Pet {
        static {
            TRAP_INITIALIZED.set(true);
        }
    }

    record Home(Pet pet, Class<?> kind) {}

    JsonTest() {
        super(new JsonPlugin(), "json");
    }

    @Test
    void writesPlainJsonWithIsoTimesAndHonoursAnnotations() {
        assertThat(new String(write(new Event(1, "s", Instant.EPOCH, Duration.ofSeconds(90))), UTF_8))
                .isEqualTo("{\"event_id\":1,\"at\":\"1970-01-01T00:00:00Z\",\"took\":\"PT1M30S\"}");
    }

    @Test
    void readsMapsAndListsWhenNoTypeIsSet() {
        Deserializer<?> deserializer = MapSettings.create(new JsonPlugin().deserializers(), "json", Map.of());

        assertThat(deserializer.deserialize(TOPIC, "{\"a\":[1,true]}".getBytes(UTF_8)))
                .isEqualTo(Map.of("a", List.of(1, true)));
    }

    @Test
    void refusesToCutOffAFraction() {
        assertRefused(() -> read(Event.class, "{\"event_id\":1.5}".getBytes(UTF_8)), "1.5");
    }

    @Test
    void z2LoadsOnlyAllowedClassesThatTheJsonNames() {
        var deserializer = new JsonDeserializer<>(Home.class, Cat.class);
        var home = new Home(new Cat(9), Cat.class);

        assertThat(deserializer.deserialize(TOPIC, write(home))).isEqualTo(home);
        for (String json : List.of(
                "{\"pet\":{\"@class\":\"%s\"}}",
                "{\"kind\":\"%s\"}", "{\"pet\":{\"@class\":\"java.util.List<%s>\"}}")) {
            assertRefused(
                    () -> deserializer.deserialize(
                            TOPIC, json.formatted(Trap.class.getName()).getBytes(UTF_8)),
                    "is not allowed");
        }
        assertThat(TRAP_INITIALIZED).isFalse();
    }
}
