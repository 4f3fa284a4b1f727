package io.millrace.plugin.serializers;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.spi.record.Headers;
import io.millrace.spi.serializer.ByteSink;
import io.millrace.spi.serializer.Deserializer;
import io.millrace.spi.serializer.SerializationException;
import io.millrace.spi.serializer.Serializer;
import io.millrace.testkit.MapSettings;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.common.serialization.Serdes;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class BasicSerializersTest {
    @Nested
    class Strings extends KafkaCompatibleContract<String> {
        Strings() {
            super(
                    "string",
                    Serdes.String(),
                    List.of(
                            "",
                            "a",
                            "plain ".repeat(60),
                            "caf\u00e9",
                            "1234567\u00ff",
                            "\u0141\u0141",
                            "\u6c34\ud83c\udf0a",
                            "a\0b"));
        }
    }

    @Nested
    class ByteArrays extends KafkaCompatibleContract<byte[]> {
        ByteArrays() {
            super("bytes", Serdes.ByteArray(), List.of(new byte[0], new byte[] {1, -1, 0}, new byte[300]));
        }
    }

    @Nested
    class ByteBuffers extends KafkaCompatibleContract<ByteBuffer> {
        ByteBuffers() {
            super(
                    "byte-buffer",
                    Serdes.ByteBuffer(),
                    List.of(
                            ByteBuffer.allocate(0),
                            ByteBuffer.wrap(new byte[] {1, 2, 3, 4}).slice(1, 2),
                            ByteBuffer.allocateDirect(9).putInt(-7).flip()));
        }

        @Test
        void writesFromTheStartLikeKafkaButKeepsThePosition() {
            ByteBuffer buffer = ByteBuffer.wrap(new byte[] {1, 2, 3, 4}, 2, 1);
            var sink = new ByteSink();

            serializer().serializeTo(TOPIC, Headers.none(), buffer, sink);

            assertThat(sink.toByteArray())
                    .isEqualTo(serializer().serialize(TOPIC, buffer))
                    .isEqualTo(Serdes.ByteBuffer().serializer().serialize(TOPIC, buffer.duplicate()));
            assertThat(buffer.position()).isEqualTo(2);
        }
    }

    @Nested
    class Shorts extends KafkaCompatibleContract<Short> {
        Shorts() {
            super(
                    "short",
                    Serdes.Short(),
                    List.of((short) 0, (short) -1, (short) 258, Short.MIN_VALUE, Short.MAX_VALUE));
        }
    }

    @Nested
    class Integers extends KafkaCompatibleContract<Integer> {
        Integers() {
            super("integer", Serdes.Integer(), List.of(0, -1, 0x01020304, Integer.MIN_VALUE, Integer.MAX_VALUE));
        }
    }

    @Nested
    class Longs extends KafkaCompatibleContract<Long> {
        Longs() {
            super("long", Serdes.Long(), List.of(0L, -1L, 0x0102030405060788L, Long.MIN_VALUE, Long.MAX_VALUE));
        }
    }

    @Nested
    class Floats extends KafkaCompatibleContract<Float> {
        Floats() {
            super("float", Serdes.Float(), List.of(-0f, 1.1f, Float.MIN_VALUE, Float.intBitsToFloat(0x7fc00001)));
        }
    }

    @Nested
    class Doubles extends KafkaCompatibleContract<Double> {
        Doubles() {
            super(
                    "double",
                    Serdes.Double(),
                    List.of(-0d, 1.1, Double.MAX_VALUE, Double.longBitsToDouble(0x7ff8000000000001L)));
        }
    }

    @Nested
    class Booleans extends KafkaCompatibleContract<Boolean> {
        Booleans() {
            super("boolean", Serdes.Boolean(), List.of(true, false));
        }
    }

    @Nested
    class Voids extends KafkaCompatibleContract<Void> {
        Voids() {
            super("void", Serdes.Void(), List.of());
        }
    }

    @Nested
    class Uuids extends KafkaCompatibleContract<UUID> {
        Uuids() {
            super("uuid", Serdes.UUID(), List.of(new UUID(0, 0), new UUID(-1, 0x0123456789abcdefL)));
        }
    }

    @Test
    void refusesBytesOfTheWrongLengthAndSaysWhich() {
        assertRefuses(new LongDeserializer(), new byte[4], "'long' needs a length of 8 in bytes, but got 4");
        assertRefuses(new IntegerDeserializer(), new byte[5], "'integer' needs a length of 4 in bytes, but got 5");
        assertRefuses(new BooleanDeserializer(), new byte[] {-1}, "this is 255");
        assertRefuses(new VoidDeserializer(), new byte[0], "takes only null");
        assertRefuses(new UUIDDeserializer(), "1-2-3-4-5".getBytes(UTF_8), "got 9 bytes");
        assertRefuses(new UUIDDeserializer(), new byte[36], "got other characters");
    }

    @Test
    @SuppressWarnings("unchecked")
    void usesTheEncodingThatIsSetAndRefusesAnUnknownOne() {
        var plugin = new BasicSerializersPlugin();
        Map<String, String> settings = Map.of("encoding", "UTF-16");
        var sink = new ByteSink();

        ((Serializer<String>) MapSettings.create(plugin.serializers(), "string", settings))
                .serializeTo("t", Headers.none(), "ab", sink);

        assertThat(sink.toByteArray()).isEqualTo("ab".getBytes(UTF_16));
        assertThat(MapSettings.create(plugin.deserializers(), "string", settings)
                        .deserialize("t", sink.toByteArray()))
                .isEqualTo("ab");
        assertThatThrownBy(() -> MapSettings.create(plugin.serializers(), "string", Map.of("encoding", "morse")))
                .hasMessageContaining("no such encoding");
    }

    private static void assertRefuses(Deserializer<?> deserializer, byte[] bytes, String message) {
        assertThatThrownBy(() -> deserializer.deserialize("t", bytes))
                .isInstanceOf(SerializationException.class)
                .hasMessageContaining(message);
    }
}
