package io.millrace.testkit;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Classes and values for {@link ObjectSerializerContract}. */
public final class SampleObjects {
    private SampleObjects() {}

    /** An enum, with a constant that has a class of its own. */
    public enum Status {
        OPEN,
        PAID {
            @Override
            public String toString() {
                return "paid";
            }
        }
    }

    /** Part of an {@link Order}. */
    public record Line(String product, short count, BigDecimal price) {}

    /** A usual value, which declares all that it holds. */
    public record Order(
            UUID id,
            Status status,
            Optional<Line> gift,
            List<Line> lines,
            Map<String, List<Short>> counts,
            Set<Byte> flags,
            EnumSet<Status> history,
            BigInteger serial,
            Instant placed) {}

    record Numbers(
            boolean yes, byte tiny, short small, char letter, int whole, long large, float rough, double exact) {}

    record Times(
            Duration duration,
            LocalDate date,
            LocalTime time,
            LocalDateTime local,
            OffsetTime offsetTime,
            OffsetDateTime offsetDateTime,
            ZonedDateTime zoned,
            ZoneId zone,
            ZoneOffset offset,
            Year year,
            YearMonth month,
            MonthDay day,
            Period period,
            DayOfWeek weekday) {}

    record Node(List<Node> children) {}

    /** Holds anything, and so allows nothing. */
    public record Box(@Nullable Object content) {}

    /** The parent of a class that has no getters, and no constructor without parameters. */
    @SuppressWarnings("UnusedVariable") // Read by reflection.
    abstract static class Entity<K> {
        private final K key;

        Entity(K key) {
            this.key = key;
        }
    }

    @SuppressWarnings("UnusedVariable")
    static final class Customer extends Entity<Line> {
        private final int[] scores = {1, -2};
        private final char[] initials = {'a', '\u6c34'};
        private final Line[][] baskets = {{line()}, {}};
        private final byte[] photo;
        private final transient String password;

        Customer(int photoBytes, String password) {
            super(line());
            this.photo = new byte[photoBytes];
            this.password = password;
            new Random(1).nextBytes(photo);
        }
    }

    static final class Note {
        @Nullable
        String text = "set by the constructor";
    }

    static Line line() {
        return new Line("caf\u00e9 \ud83c\udf0a", (short) 300, new BigDecimal("19.90"));
    }

    public static Order order() {
        return new Order(
                new UUID(-1, 7),
                Status.PAID,
                Optional.of(line()),
                List.of(line(), new Line("", Short.MIN_VALUE, new BigDecimal("-1E+30"))),
                Map.of("a", List.of((short) 1, (short) 2)),
                Set.of((byte) -1),
                EnumSet.allOf(Status.class),
                BigInteger.TWO.pow(95).negate(),
                Instant.ofEpochSecond(1_700_000_000, 123_456_789));
    }

    static Order emptyOrder() {
        return new Order(
                new UUID(0, 0),
                Status.OPEN,
                Optional.empty(),
                List.of(),
                Map.of(),
                Set.of(),
                EnumSet.noneOf(Status.class),
                BigInteger.ZERO,
                Instant.EPOCH);
    }

    /** The second half past two of the night when Berlin's clocks go back, and values that go with it. */
    public static Record times() {
        ZonedDateTime zoned = LocalDateTime.of(2024, 10, 27, 2, 30, 1, 5)
                .atZone(ZoneId.of("Europe/Berlin"))
                .withLaterOffsetAtOverlap();
        return new Times(
                Duration.ofSeconds(-5, 7),
                zoned.toLocalDate(),
                zoned.toLocalTime(),
                zoned.toLocalDateTime(),
                zoned.toOffsetDateTime().toOffsetTime(),
                zoned.toOffsetDateTime(),
                zoned,
                zoned.getZone(),
                zoned.getOffset(),
                Year.from(zoned),
                YearMonth.from(zoned),
                MonthDay.from(zoned),
                Period.of(1, -2, 3),
                zoned.getDayOfWeek());
    }

    static Node nested(int levels) {
        var node = new Node(List.of());
        for (int i = 1; i < levels; i++) {
            node = new Node(List.of(node));
        }
        return node;
    }
}
