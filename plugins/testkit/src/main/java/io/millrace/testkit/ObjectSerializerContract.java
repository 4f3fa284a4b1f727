package io.millrace.testkit;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.spi.Plugin;
import io.millrace.spi.serializer.Deserializer;
import io.millrace.spi.serializer.SerializationException;
import io.millrace.spi.serializer.Serializer;
import io.millrace.testkit.SampleObjects.Box;
import io.millrace.testkit.SampleObjects.Customer;
import io.millrace.testkit.SampleObjects.Node;
import io.millrace.testkit.SampleObjects.Note;
import io.millrace.testkit.SampleObjects.Numbers;
import io.millrace.testkit.SampleObjects.Order;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a serializer of any object must do beyond {@link SerializerContract}, given the usual settings. */
public abstract class ObjectSerializerContract extends SerializerContract<Object> {
    private final Plugin plugin;
    private final String name;

    protected ObjectSerializerContract(Plugin plugin, String name) {
        this.plugin = plugin;
        this.name = name;
    }

    @SuppressWarnings("unchecked")
    protected final Serializer<Object> serializer(Map<String, String> settings) {
        return (Serializer<Object>) MapSettings.create(plugin.serializers(), name, settings);
    }

    @Override
    protected final Serializer<Object> serializer() {
        return serializer(Map.of());
    }

    @SuppressWarnings("unchecked")
    protected final Deserializer<Object> deserializer(Class<?> type, Map<String, String> otherSettings) {
        Map<String, String> settings = new HashMap<>(otherSettings);
        settings.put("type", type.getName());
        Thread thread = Thread.currentThread();
        ClassLoader previous = thread.getContextClassLoader();
        thread.setContextClassLoader(type.getClassLoader());
        try {
            return (Deserializer<Object>) MapSettings.create(plugin.deserializers(), name, settings);
        } finally {
            thread.setContextClassLoader(previous);
        }
    }

    @Override
    protected Deserializer<Object> deserializer() {
        return deserializer(Order.class, Map.of());
    }

    @Override
    protected List<Object> samples() {
        return List.of(SampleObjects.order(), SampleObjects.emptyOrder());
    }

    protected final byte[] write(Object value) {
        return requireNonNull(serializer().serialize(TOPIC, value));
    }

    protected final Object read(Class<?> type, byte[] bytes) {
        return requireNonNull(deserializer(type, Map.of()).deserialize(TOPIC, bytes));
    }

    protected final Object roundTrip(Object value) {
        return read(value.getClass(), write(value));
    }

    protected static void assertRefused(Runnable attempt, String messagePart) {
        assertThatThrownBy(attempt::run)
                .isInstanceOf(SerializationException.class)
                .hasMessageContaining(messagePart);
    }

    @Test
    final void z1KeepsTimesWithTheirZones() {
        assertThat(roundTrip(SampleObjects.times())).isEqualTo(SampleObjects.times());
    }

    @Test
    final void z4KeepsPrimitivesExactly() {
        for (Numbers numbers : List.of(
                new Numbers(
                        true, Byte.MIN_VALUE, Short.MIN_VALUE, '\uffff', Integer.MIN_VALUE, Long.MIN_VALUE, 0.1f, 0.1),
                new Numbers(false, (byte) 0, (short) 0, '\0', 0, 0, -0f, -0d),
                new Numbers(false, (byte) 1, (short) 1, 'a', 1, 1, Float.NaN, Double.NEGATIVE_INFINITY))) {
            assertThat(roundTrip(numbers)).isEqualTo(numbers);
        }
    }

    @Test
    final void z3KeepsALargePlainObjectExceptItsTransientFields() {
        var customer = new Customer(300_000, "secret");

        Object copy = roundTrip(customer);

        assertThat(copy)
                .usingRecursiveComparison()
                .ignoringFields("password", "photo")
                .isEqualTo(customer);
        assertThat(copy).hasFieldOrPropertyWithValue("password", null);
        assertThat(write(copy)).isEqualTo(write(customer));
    }

    @Test
    final void keepsANullInAFieldThatTheConstructorSets() {
        var note = new Note();
        note.text = null;

        assertThat(((Note) roundTrip(note)).text).isNull();
    }

    @Test
    final void oldAndNewRecordsReadEachOtherWhenAFieldIsAdded(@TempDir Path folder) throws Exception {
        Class<?> older = ClassVersions.compile(folder, """
                public record Item(String name, int count) {
                    public Item() { this("pen", 3); }
                }""");
        Class<?> newer = ClassVersions.compile(folder, """
                public record Item(Map<Size, Tag[]> tags, String name, double price, Optional<Tag> top, long count) {
                    public enum Size { SMALL }
                    public record Tag(Size size) {}
                    public Item() {
                        this(Map.of(Size.SMALL, new Tag[] {new Tag(Size.SMALL)}), "ink", 1.5, Optional.of(new Tag(null)), 4);
                    }
                }""");

        assertThat(read(older, write(newer.getConstructor().newInstance()))).hasToString("Item[name=ink, count=4]");
        assertThat(read(newer, write(older.getConstructor().newInstance())))
                .hasToString("Item[tags=null, name=pen, price=0.0, top=Optional.empty, count=3]");
    }

    @Test
    final void aFieldAddedToAPlainClassKeepsItsInitialValue(@TempDir Path folder) throws Exception {
        Class<?> older = ClassVersions.compile(folder, "public class Item { String name = \"old\"; }");
        Class<?> newer = ClassVersions.compile(folder, "public class Item { int stock = 7; String name; }");

        assertThat(read(newer, write(older.getConstructor().newInstance())))
                .extracting("name", "stock")
                .containsExactly("old", 7);
    }

    @Test
    final void z2BoundsTheSizeOnBothSides() {
        Order order = SampleObjects.order();
        byte[] bytes = write(order);
        Map<String, String> enough = Map.of("max.bytes", Integer.toString(bytes.length));
        Map<String, String> tooFew = Map.of("max.bytes", Integer.toString(bytes.length - 1));

        assertThat(deserializer(Order.class, enough)
                        .deserialize(TOPIC, serializer(enough).serialize(TOPIC, order)))
                .isEqualTo(order);
        assertRefused(() -> serializer(tooFew).serialize(TOPIC, order), "max.bytes");
        assertRefused(() -> deserializer(Order.class, tooFew).deserialize(TOPIC, bytes), "max.bytes");
    }

    @Test
    final void z2BoundsTheDepthOnBothSides() {
        Map<String, String> deepest = Map.of("max.depth", "500");
        Node deep = SampleObjects.nested(250);
        byte[] bytes = requireNonNull(serializer(deepest).serialize(TOPIC, deep));

        assertThat(serializer(deepest)
                        .serialize(TOPIC, deserializer(Node.class, deepest).deserialize(TOPIC, bytes)))
                .isEqualTo(bytes);
        assertThat(roundTrip(SampleObjects.nested(50))).isEqualTo(SampleObjects.nested(50));
        assertRefused(() -> write(SampleObjects.nested(51)), "nesting depth");
        assertRefused(() -> read(Node.class, bytes), "nesting depth");
    }

    @Test
    final void refusesACycleAndAGraphThatSharesItsWayToAHugeSize() {
        var cycle = new Node(new ArrayList<>());
        cycle.children().add(cycle);
        Node wide = Stream.iterate(SampleObjects.nested(1), node -> new Node(List.of(node, node)))
                .skip(45)
                .findFirst()
                .orElseThrow();
        Serializer<Object> serializer = serializer(Map.of("max.bytes", "100000"));

        assertRefused(() -> serializer.serialize(TOPIC, cycle), "nesting depth");
        assertRefused(() -> serializer.serialize(TOPIC, wide), "max.bytes");
        assertThat(serializer.serialize(TOPIC, SampleObjects.order())).isEqualTo(write(SampleObjects.order()));
    }

    @Test
    final void refusesBytesAfterTheValueOrTooFewOfThem() {
        byte[] bytes = write(new Box("text"));
        byte[] twice =
                ByteBuffer.allocate(2 * bytes.length).put(bytes).put(bytes).array();
        Deserializer<Object> deserializer = deserializer(Box.class, Map.of());

        assertRefused(() -> deserializer.deserialize(TOPIC, twice), "Cannot read");
        for (int length = 0; length < bytes.length; length++) {
            byte[] start = Arrays.copyOf(bytes, length);
            assertRefused(() -> deserializer.deserialize(TOPIC, start), "Cannot read");
        }
    }

    @Test
    final void z3ReadsFromManyThreads() throws Exception {
        Deserializer<Object> deserializer = deserializer(Order.class, Map.of());
        Order order = SampleObjects.order();
        byte[] bytes = write(order);

        ManyThreads.repeat(
                () -> assertThat(deserializer.deserialize(TOPIC, bytes)).isEqualTo(order));
    }
}
