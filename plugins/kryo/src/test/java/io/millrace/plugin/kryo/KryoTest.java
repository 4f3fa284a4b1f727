package io.millrace.plugin.kryo;

import static org.assertj.core.api.Assertions.assertThat;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Output;
import io.millrace.spi.serializer.Deserializer;
import io.millrace.testkit.TypedSerializerContract;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class KryoTest extends TypedSerializerContract {
    private static final AtomicBoolean TRAP_INITIALIZED = new AtomicBoolean();

    record Point(int x, String label) {}

    record Spot(String name) {}

    static final class Trap {
        static {
            TRAP_INITIALIZED.set(true);
        }
    }

    KryoTest() {
        super(new KryoPlugin(), "kryo");
    }

    @Test
    void z3IdsDependOnNoOrderOfRegistration() {
        var serializer = new KryoSerializer<>();
        serializer.serialize(TOPIC, new Spot("first"));
        byte[] bytes = serializer.serialize(TOPIC, new Point(1, "a"));

        assertThat(bytes).isEqualTo(write(new Point(1, "a")));
        assertThat(new KryoDeserializer<>(Object.class, Spot.class, Point.class).deserialize(TOPIC, bytes))
                .isEqualTo(new Point(1, "a"));
    }

    @Test
    void keepsTheStoredFormat() {
        Object value = List.of(new Point(1, "ab"), new Point(2, null), Duration.ofSeconds(1), new double[0]);

        assertThat(HexFormat.of().formatHex(write(value)))
                .isEqualTo("014704debe9a1a028316dc8ce850a70e02020361e2debe9a1a0204000e0100000000000000002901");
    }

    @Test
    void z2RefusesAClassThatIsGivenByName() {
        var kryo = new Kryo();
        kryo.setRegistrationRequired(false);
        var output = new Output(200);
        output.writeByte(Format.VERSION);
        kryo.writeClass(output, ArrayList.class);
        output.setPosition(3);
        output.writeString(Trap.class.getName());

        assertRefused(() -> read(Object.class, output.toBytes()), "not part of the format");
        assertThat(TRAP_INITIALIZED).isFalse();
    }

    @Test
    void z2RefusesAHugeDeclaredLengthForEveryClass() {
        Deserializer<Object> deserializer = deserializer();
        for (Object empty : List.of(
                new byte[0], new long[0], new ArrayList<>(), new HashMap<>(), BigInteger.ZERO, BigDecimal.ZERO)) {
            byte[] bytes = ByteBuffer.allocate(7)
                    .put(write(empty), 0, 2)
                    .put(HexFormat.of().parseHex("feffffff07"))
                    .array();

            assertRefused(() -> deserializer.deserialize(TOPIC, bytes), "underflow");
        }
    }

    @Test
    void refusesAnotherVersionOfTheFormat() {
        assertRefused(() -> read(Object.class, new byte[] {2, 0}), "version");
    }
}
