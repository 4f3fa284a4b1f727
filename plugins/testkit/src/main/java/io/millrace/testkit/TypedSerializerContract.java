package io.millrace.testkit;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.spi.Plugin;
import io.millrace.spi.serializer.Deserializer;
import io.millrace.testkit.SampleObjects.Box;
import io.millrace.testkit.SampleObjects.Line;
import io.millrace.testkit.SampleObjects.Order;
import io.millrace.testkit.SampleObjects.Status;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Month;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Currency;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** What a format must also do whose bytes name their classes, so that types survive where no field declares them. */
@SuppressWarnings({"JdkObsolete", "JavaUtilDate"}) // Applications use them.
public abstract class TypedSerializerContract extends ObjectSerializerContract {
    sealed interface Payment {}

    record Cash(int cents) implements Payment {}

    record Bill(Payment payment) {}

    record Holder(AtomicLong counter) {}

    static final class Declined extends Exception {
        private static final long serialVersionUID = 1;

        final int code;

        Declined(int code, Throwable cause) {
            super("declined", cause);
            this.code = code;
        }
    }

    protected TypedSerializerContract(Plugin plugin, String name) {
        super(plugin, name);
    }

    private static List<Object> values() {
        return List.of(
                (byte) 1,
                (short) 2,
                3,
                4L,
                5.5f,
                6.5,
                'c',
                true,
                "text",
                new Date(7),
                new UUID(1, 2),
                BigInteger.ONE.shiftLeft(64),
                BigInteger.valueOf(-255),
                new BigDecimal("1.10"),
                URI.create("urn:a"),
                Currency.getInstance("EUR"),
                Locale.forLanguageTag("sr-Latn-RS"),
                Optional.of((short) 1),
                Optional.empty(),
                Month.MAY);
    }

    private static List<Object> containers() {
        List<String> list = List.of("b", "a", "c");
        Map<String, Short> map = Map.of("k", (short) 1);
        return List.of(
                new ArrayList<>(list),
                new LinkedList<>(list),
                new CopyOnWriteArrayList<>(list),
                new HashSet<>(list),
                new LinkedHashSet<>(list),
                new TreeSet<>(list),
                EnumSet.of(Status.PAID),
                new HashMap<>(map),
                new LinkedHashMap<>(map),
                new TreeMap<>(map),
                new ConcurrentHashMap<>(map),
                new EnumMap<>(Map.of(Status.OPEN, 1)),
                List.of(1),
                list,
                Set.of(1),
                map,
                Stream.of("a", null).toList(),
                Collections.unmodifiableList(new ArrayList<>(list)),
                Collections.unmodifiableSet(new HashSet<>(list)),
                Collections.unmodifiableMap(new HashMap<>(map)),
                Collections.unmodifiableNavigableSet(new TreeSet<>(list)),
                Collections.unmodifiableNavigableMap(new TreeMap<>(map)));
    }

    @Override
    protected final List<Object> samples() {
        return List.of(
                SampleObjects.order(), SampleObjects.emptyOrder(), SampleObjects.times(), values(), containers());
    }

    @Override
    protected final Deserializer<Object> deserializer() {
        return deserializer(
                Object.class,
                Map.of(
                        "allowed.classes",
                        Order.class.getName() + ", "
                                + SampleObjects.times().getClass().getName()));
    }

    private @Nullable Object copyOf(Object value) {
        return deserializer().deserialize(TOPIC, write(value));
    }

    @Test
    final void z4KeepsTheClassOfWhatNoFieldDeclares() {
        for (Object value :
                Stream.concat(values().stream(), containers().stream()).toList()) {
            assertThat(((List<?>) requireNonNull(copyOf(List.of(value)))).get(0))
                    .isEqualTo(value)
                    .hasSameClassAs(value);
        }
        for (Object array : List.of(
                new boolean[] {true},
                new short[] {1},
                new char[] {'a'},
                new long[] {1},
                new float[] {0.1f},
                new double[] {0.1},
                new int[][] {{1}},
                new Short[] {1, null},
                new String[] {"a"},
                new Object[] {'a'},
                new Status[] {Status.PAID})) {
            assertThat(copyOf(array)).isEqualTo(array).hasSameClassAs(array);
        }
    }

    @Test
    final void z1BringsOtherCollectionsBackAsTheNearestKind() {
        Set<Integer> large = Set.copyOf(IntStream.range(0, 500).boxed().toList());
        for (Collection<?> readOnly : List.of(
                Collections.emptyList(),
                Collections.singleton(1),
                List.of(1, 2, 3).subList(0, 2),
                large)) {
            Collection<?> copy = (Collection<?>) requireNonNull(copyOf(readOnly));
            assertThat(copy).isEqualTo(readOnly);
            assertThatThrownBy(copy::clear).isInstanceOf(UnsupportedOperationException.class);
        }
        assertThat(copyOf(Arrays.asList(1, null))).isEqualTo(Arrays.asList(1, null));
        assertThat(copyOf(new HashMap<>(Map.of(1, 2)).keySet())).isEqualTo(Set.of(1));
        assertThat(copyOf(new ArrayDeque<>(List.of(2, 1))))
                .isInstanceOf(ArrayDeque.class)
                .hasToString("[2, 1]");
        assertThat(copyOf(new PriorityQueue<>(List.of(2, 1))))
                .isInstanceOf(PriorityQueue.class)
                .hasToString("[1, 2]");
    }

    @Test
    final void z1KeepsAnExceptionWithItsCauseAndStackTrace() {
        var failure = new Declined(51, new IOException("no line"));
        failure.addSuppressed(new IOException("no close"));

        var copy =
                (Declined) requireNonNull(deserializer(Declined.class, Map.of("allowed.classes", "java.io.IOException"))
                        .deserialize(TOPIC, write(failure)));

        assertThat(copy).hasMessage("declined").hasRootCauseMessage("no line").hasCauseInstanceOf(IOException.class);
        assertThat(copy.code).isEqualTo(51);
        assertThat(copy.getSuppressed()).hasSize(1);
        assertThat(copy.getStackTrace()).isEqualTo(failure.getStackTrace());
    }

    @Test
    final void z2ReadsOnlyClassesThatAreDeclaredPermittedOrAllowed() {
        Line line = SampleObjects.line();
        Deserializer<Object> trusting = deserializer(Box.class, Map.of("allowed.classes", Line.class.getName()));

        assertThat(roundTrip(new Bill(new Cash(5)))).isEqualTo(new Bill(new Cash(5)));
        assertThat(trusting.deserialize(TOPIC, write(new Box(line)))).isEqualTo(new Box(line));
        for (Object content :
                List.of(line, List.of(line), Map.of(line, 1), new Line[0], Optional.of(line), Status.OPEN)) {
            assertRefused(() -> roundTrip(new Box(content)), "allowed.classes");
        }
    }

    @Test
    @SuppressWarnings("unchecked")
    final void refusesAValueOrElementOfAnotherTypeThanDeclared() {
        var polluted = new SampleObjects.Node((List<SampleObjects.Node>) (List<?>) List.of("text"));

        assertRefused(() -> roundTrip(polluted), "Node.children is a java.lang.String");
        assertRefused(() -> read(Order.class, write(SampleObjects.line())), "does not fit");
    }

    @Test
    final void refusesToWriteWhatCouldNotComeBack() {
        Runnable lambda = () -> {};

        assertRefused(() -> write(new Holder(new AtomicLong())), "AtomicLong is not supported");
        assertRefused(() -> write(lambda), "is not supported");
        assertRefused(() -> write(new TreeSet<>(String.CASE_INSENSITIVE_ORDER)), "comparator");
    }

    @Test
    final void z2RefusesKeysChosenToCollide() {
        Set<List<Integer>> colliding =
                IntStream.range(0, 300).mapToObj(i -> List.of(i, -31 * i)).collect(Collectors.toSet());
        Set<List<Integer>> usual =
                IntStream.range(0, 300).mapToObj(i -> List.of(i, i)).collect(Collectors.toSet());

        assertThat(copyOf(usual)).isEqualTo(usual);
        assertRefused(() -> copyOf(colliding), "one hash code");
    }
}
