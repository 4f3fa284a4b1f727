package io.millrace.plugin.hessian;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.com.caucho.hessian.io.Hessian2Input;
import com.alibaba.com.caucho.hessian.io.Hessian2Output;
import com.alibaba.com.caucho.hessian.io.SerializerFactory;
import io.millrace.testkit.SampleObjects;
import io.millrace.testkit.TypedSerializerContract;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Instant;
import java.time.Month;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class HessianTest extends TypedSerializerContract {
    private static final AtomicBoolean TRAP_INITIALIZED = new AtomicBoolean();

    record Common(
            String name,
            short small,
            float rough,
            char letter,
            List<Short> shorts,
            Map<String, Month> months,
            Set<UUID> ids,
            List<SampleObjects.Line> lines,
            BigInteger serial,
            Optional<String> note,
            Instant at,
            Currency currency,
            URI link) {}

    static final class Trap {
        static {
            TRAP_INITIALIZED.set(true);
        }
    }

    HessianTest() {
        super(new HessianPlugin(), "hessian");
    }

    private static List<Object> commonValues() {
        var line = new SampleObjects.Line("pen", (short) 2, new BigDecimal("1.50"));
        return List.of(
                SampleObjects.times(),
                new Common(
                        "a",
                        (short) 1,
                        0.1f,
                        'c',
                        Arrays.asList((short) 3, null),
                        Map.of("m", Month.MAY, "n", Month.MAY),
                        Set.of(new UUID(1, 2)),
                        List.of(line, line),
                        BigInteger.TEN.pow(30).negate(),
                        Optional.of("n"),
                        Instant.ofEpochMilli(5),
                        Currency.getInstance("EUR"),
                        URI.create("urn:a")));
    }

    private static SerializerFactory libraryFactory() {
        var factory = new SerializerFactory();
        factory.setAllowNonSerializable(true);
        return factory;
    }

    private static byte[] writeWithLibrary(Object value) throws IOException {
        var bytes = new ByteArrayOutputStream();
        var output = new Hessian2Output(bytes);
        output.setSerializerFactory(libraryFactory());
        output.writeObject(value);
        output.flush();
        return bytes.toByteArray();
    }

    @Test
    void z4ReadsWhatThePlainLibraryWritesAndRestoresDeclaredTypes() throws IOException {
        for (Object value : commonValues()) {
            assertThat(read(value.getClass(), writeWithLibrary(value))).isEqualTo(value);
        }
    }

    @Test
    void writesWhatThePlainLibraryReads() throws IOException {
        for (Object value : commonValues()) {
            var input = new Hessian2Input(new ByteArrayInputStream(write(value)));
            input.setSerializerFactory(libraryFactory());

            assertThat(input.readObject()).isEqualTo(value);
        }
    }

    @Test
    void z2LoadsNoClassThatAnObjectListOrMapNames() {
        String name = Trap.class.getName();
        String text = "0" + (char) name.length() + name;
        for (String payload : List.of("C" + text + "\u0090`", "p" + text, "M" + text + "Z")) {
            assertRefused(() -> read(Object.class, payload.getBytes(ISO_8859_1)), name + " is not allowed");
        }
        assertThat(TRAP_INITIALIZED).isFalse();
    }

    @Test
    void keepsAClassNameFromTheBytesOnOneLine() {
        assertRefused(() -> read(Object.class, "C\3a\nb\u0090`".getBytes(ISO_8859_1)), "a\\nb is not allowed");
    }

    @Test
    void z2RefusesHugeDeclaredLengthsAndEndlessDefinitions() {
        String huge = "I\u007f\u00ff\u00ff\u00ff";

        assertRefused(() -> read(Object.class, ("X" + huge).getBytes(ISO_8859_1)), "bytes end before");
        assertRefused(() -> read(Object.class, ("V\4[int" + huge).getBytes(ISO_8859_1)), "bytes end before");
        assertRefused(() -> read(Object.class, "S\u00ff\u00ffab".getBytes(ISO_8859_1)), "bytes end before");
        assertRefused(() -> read(Object.class, ("C\1a" + huge).getBytes(ISO_8859_1)), "4096 fields");
        assertRefused(() -> read(Object.class, "C\1a\u0090".repeat(100_000).getBytes(ISO_8859_1)), "512 classes");
        assertRefused(() -> write(new BigDecimal("9".repeat(10_001))), "Round it");
    }

    @Test
    void z2RefusesBackReferencesThatMakeACycleOrAHugeOrDeepValue() throws IOException {
        List<Object> cycle = new ArrayList<>();
        cycle.add(cycle);
        List<Object> doubling = new ArrayList<>();
        List<List<Object>> chain = new ArrayList<>(List.of(new ArrayList<>()));
        for (int i = 0; i < 60; i++) {
            doubling = new ArrayList<>(Arrays.asList(doubling, doubling));
        }
        for (int i = 0; i < 200; i++) {
            chain.add(new ArrayList<>(Collections.singletonList(chain.get(i))));
        }
        byte[] cycleBytes = writeWithLibrary(cycle);
        byte[] doublingBytes = writeWithLibrary(doubling);
        byte[] chainBytes = writeWithLibrary(chain);

        assertRefused(() -> read(Object.class, cycleBytes), "unfinished");
        assertRefused(() -> read(Object.class, doublingBytes), "back references");
        assertRefused(() -> read(Object.class, chainBytes), "nesting depth");
    }
}
