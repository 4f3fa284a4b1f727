package io.millrace.plugin.hessian;

import io.millrace.spi.objects.Shape;
import io.millrace.spi.objects.Slot;
import io.millrace.spi.serializer.SerializationException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.ByteBuffer;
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
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's value types, under the names and fields that Hessian Lite gives them. Its own classes for them read the
 * JDK's private fields, and turn a bad date into null.
 */
final class JdkForms {
    private static final String HANDLES = "com.alibaba.com.caucho.hessian.io.";
    private static final int MAX_DECIMAL_CHARS = 10_000; // Parsing takes quadratic time.

    static final List<Form> ALL = Stream.concat(basics(), times()).toList();

    private JdkForms() {}

    private static Stream<Form> basics() {
        return Stream.of(
                wrapper("ByteHandle", Byte.class, byte.class),
                wrapper("ShortHandle", Short.class, short.class),
                wrapper("FloatHandle", Float.class, float.class),
                plain(
                        Character.class,
                        v -> v[0],
                        Slot.of(Character.class, "value", char.class, character -> character)),
                plain(
                        Optional.class,
                        v -> Optional.ofNullable(v[0]),
                        Slot.of(Optional.class, "value", Object.class, JdkForms::contentOf)),
                text(
                        BigDecimal.class,
                        "value",
                        number -> checkDigits(number.toString()),
                        text -> new BigDecimal(checkDigits(text))),
                text(UUID.class, "value", UUID::toString, UUID::fromString),
                text(URI.class, "string", URI::toString, URI::create),
                text(Currency.class, "currencyCode", Currency::getCurrencyCode, Currency::getInstance),
                text(Locale.class, "languageTag", Locale::toLanguageTag, Locale::forLanguageTag),
                plain(
                        BigInteger.class,
                        v -> fromMagnitude((int) v[0], (int[]) v[1]),
                        Slot.of(BigInteger.class, "signum", int.class, BigInteger::signum),
                        Slot.of(BigInteger.class, "mag", int[].class, JdkForms::magnitudeOf)));
    }

    private static Stream<Form> times() {
        return Stream.of(
                time(
                        Duration.class,
                        v -> Duration.ofSeconds((long) v[0], (int) v[1]),
                        Slot.of(Duration.class, "seconds", long.class, Duration::getSeconds),
                        Slot.of(Duration.class, "nanos", int.class, Duration::getNano)),
                time(
                        Instant.class,
                        v -> Instant.ofEpochSecond((long) v[0], (int) v[1]),
                        Slot.of(Instant.class, "seconds", long.class, Instant::getEpochSecond),
                        Slot.of(Instant.class, "nanos", int.class, Instant::getNano)),
                time(
                        LocalDate.class,
                        v -> LocalDate.of((int) v[0], (int) v[1], (int) v[2]),
                        Slot.of(LocalDate.class, "year", int.class, LocalDate::getYear),
                        Slot.of(LocalDate.class, "month", int.class, LocalDate::getMonthValue),
                        Slot.of(LocalDate.class, "day", int.class, LocalDate::getDayOfMonth)),
                time(
                        LocalTime.class,
                        v -> LocalTime.of((int) v[0], (int) v[1], (int) v[2], (int) v[3]),
                        Slot.of(LocalTime.class, "hour", int.class, LocalTime::getHour),
                        Slot.of(LocalTime.class, "minute", int.class, LocalTime::getMinute),
                        Slot.of(LocalTime.class, "second", int.class, LocalTime::getSecond),
                        Slot.of(LocalTime.class, "nano", int.class, LocalTime::getNano)),
                time(
                        LocalDateTime.class,
                        v -> LocalDateTime.of((LocalDate) v[0], (LocalTime) v[1]),
                        Slot.of(LocalDateTime.class, "date", LocalDate.class, LocalDateTime::toLocalDate),
                        Slot.of(LocalDateTime.class, "time", LocalTime.class, LocalDateTime::toLocalTime)),
                time(
                        OffsetTime.class,
                        v -> OffsetTime.of((LocalTime) v[0], (ZoneOffset) v[1]),
                        Slot.of(OffsetTime.class, "localTime", LocalTime.class, OffsetTime::toLocalTime),
                        Slot.of(OffsetTime.class, "zoneOffset", ZoneOffset.class, OffsetTime::getOffset)),
                time(
                        OffsetDateTime.class,
                        v -> OffsetDateTime.of((LocalDateTime) v[0], (ZoneOffset) v[1]),
                        Slot.of(OffsetDateTime.class, "dateTime", LocalDateTime.class, OffsetDateTime::toLocalDateTime),
                        Slot.of(OffsetDateTime.class, "offset", ZoneOffset.class, OffsetDateTime::getOffset)),
                time(
                        ZonedDateTime.class,
                        v -> ZonedDateTime.ofInstant((LocalDateTime) v[0], (ZoneOffset) v[1], ZoneId.of((String) v[2])),
                        Slot.of(ZonedDateTime.class, "dateTime", LocalDateTime.class, ZonedDateTime::toLocalDateTime),
                        Slot.of(ZonedDateTime.class, "offset", ZoneOffset.class, ZonedDateTime::getOffset),
                        Slot.of(
                                ZonedDateTime.class,
                                "zoneId",
                                String.class,
                                time -> time.getZone().getId())),
                time(
                        ZoneId.class,
                        v -> ZoneId.of((String) v[0]),
                        Slot.of(ZoneId.class, "zoneId", String.class, ZoneId::getId)),
                time(
                        ZoneOffset.class,
                        v -> ZoneOffset.ofTotalSeconds((int) v[0]),
                        Slot.of(ZoneOffset.class, "seconds", int.class, ZoneOffset::getTotalSeconds)),
                time(Year.class, v -> Year.of((int) v[0]), Slot.of(Year.class, "year", int.class, Year::getValue)),
                time(
                        YearMonth.class,
                        v -> YearMonth.of((int) v[0], (int) v[1]),
                        Slot.of(YearMonth.class, "year", int.class, YearMonth::getYear),
                        Slot.of(YearMonth.class, "month", int.class, YearMonth::getMonthValue)),
                time(
                        MonthDay.class,
                        v -> MonthDay.of((int) v[0], (int) v[1]),
                        Slot.of(MonthDay.class, "month", int.class, MonthDay::getMonthValue),
                        Slot.of(MonthDay.class, "day", int.class, MonthDay::getDayOfMonth)),
                time(
                        Period.class,
                        v -> Period.of((int) v[0], (int) v[1], (int) v[2]),
                        Slot.of(Period.class, "years", int.class, Period::getYears),
                        Slot.of(Period.class, "months", int.class, Period::getMonths),
                        Slot.of(Period.class, "days", int.class, Period::getDays)));
    }

    private static Form plain(Class<?> type, Shape.Builder builder, Slot... slots) {
        return new Form(type.getName(), Shape.of(type, builder, slots));
    }

    private static Form time(Class<?> type, Shape.Builder builder, Slot... slots) {
        return new Form(HANDLES + "java8." + type.getSimpleName() + "Handle", Shape.of(type, builder, slots));
    }

    private static Form wrapper(String handle, Class<?> type, Class<?> primitive) {
        return new Form(
                HANDLES + handle, Shape.of(type, v -> v[0], Slot.of(type, "_value", primitive, number -> number)));
    }

    private static <T> Form text(Class<T> type, String field, Function<T, String> printer, Function<String, T> parser) {
        return plain(type, v -> parser.apply((String) v[0]), Slot.of(type, field, String.class, printer::apply));
    }

    private static @Nullable Object contentOf(Optional<?> optional) {
        return optional.orElse(null);
    }

    private static String checkDigits(String decimal) {
        if (decimal.length() > MAX_DECIMAL_CHARS) {
            throw new SerializationException("a BigDecimal has " + decimal.length() + " characters, and the limit is "
                    + MAX_DECIMAL_CHARS + ". Round it.");
        }
        return decimal;
    }

    private static int[] magnitudeOf(BigInteger number) {
        BigInteger magnitude = number.abs();
        byte[] bytes = magnitude.toByteArray();
        int[] words = new int[(magnitude.bitLength() + Integer.SIZE - 1) / Integer.SIZE];
        ByteBuffer padded = ByteBuffer.allocate((words.length + 1) * Integer.BYTES);
        padded.put(padded.capacity() - bytes.length, bytes).asIntBuffer().get(1, words);
        return words;
    }

    private static BigInteger fromMagnitude(int signum, int[] words) {
        ByteBuffer bytes = ByteBuffer.allocate(words.length * Integer.BYTES);
        bytes.asIntBuffer().put(words);
        return new BigInteger(signum, bytes.array());
    }
}
