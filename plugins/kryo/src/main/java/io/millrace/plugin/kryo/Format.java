package io.millrace.plugin.kryo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.serializers.DefaultSerializers;
import io.millrace.spi.objects.Shape;
import io.millrace.spi.objects.Slot;
import io.millrace.spi.serializer.SerializationException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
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
import java.util.Collection;
import java.util.Currency;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The numbers that are stored: none may ever change. A value is the {@link #VERSION}, then a class id and what that
 * class's serializer writes. The ids of an application's classes and fields come from their names, so writer and reader
 * agree on them with no registration.
 */
final class Format {
    static final byte VERSION = 1;
    static final int ARRAY_ID = 9; // Kryo gives 0 to 8 to the primitives and to String.
    private static final int FIRST_VALUE_ID = 10;
    static final int FIRST_CONTAINER_ID = 64;
    static final int FIRST_NAMED_ID = 1 << 10;
    private static final int NAMED_ID_BITS = 26; // With the flag for enums, an id fits a varint of four bytes.

    // A class's place in this list is its id, so add only at the end.
    private static final List<Class<?>> VALUES = List.of(
            ZoneId.class,
            ZoneOffset.class,
            Duration.class,
            Instant.class,
            LocalDate.class,
            LocalTime.class,
            LocalDateTime.class,
            OffsetTime.class,
            OffsetDateTime.class,
            ZonedDateTime.class,
            Year.class,
            YearMonth.class,
            MonthDay.class,
            Period.class,
            Date.class,
            BigDecimal.class,
            BigInteger.class,
            UUID.class,
            URI.class,
            Currency.class,
            Locale.class,
            Optional.class,
            boolean[].class,
            byte[].class,
            short[].class,
            char[].class,
            int[].class,
            long[].class,
            float[].class,
            double[].class);

    private Format() {}

    /** Null unless the class is one of the JDK's value types. */
    static @Nullable Registration ofValue(Kryo kryo, Class<?> type) {
        int index = VALUES.indexOf(type);
        return index < 0 ? null : ofValue(kryo, FIRST_VALUE_ID + index);
    }

    /** Null unless the id is that of one of the JDK's value types. */
    static @Nullable Registration ofValue(Kryo kryo, int id) {
        if (id < FIRST_VALUE_ID || id >= FIRST_VALUE_ID + VALUES.size()) {
            return null;
        }
        Class<?> type = VALUES.get(id - FIRST_VALUE_ID);
        if (type == UUID.class) {
            return new Registration(type, new DefaultSerializers.UUIDSerializer(), id);
        } else if (type == URI.class) {
            return new Registration(type, new DefaultSerializers.URISerializer(), id);
        } else if (type == ZonedDateTime.class) {
            return new Registration(type, new ZonedInstantSerializer(), id);
        } else if (type == Locale.class) {
            return new Registration(type, new LanguageTagSerializer(), id);
        }
        return new Registration(type, kryo.getDefaultSerializer(type), id);
    }

    /** Odd for an enum, so that a reader which lacks the class can still step over its values. */
    static int idOf(Class<?> type) {
        int hash = checksum(type.getName()) >>> (Integer.SIZE - NAMED_ID_BITS);
        return FIRST_NAMED_ID + 2 * hash + (type.isEnum() ? 1 : 0);
    }

    static boolean isEnum(int namedId) {
        return namedId % 2 == 1;
    }

    static int[] fieldIdsOf(Shape shape) {
        List<String> names = shape.slots().stream().map(Slot::name).toList();
        return byId(names, Format::checksum, name -> shape.type().getName() + "." + name).keySet().stream()
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** Keeps the order, and refuses two things with one id. */
    static <T> Map<Integer, T> byId(Collection<T> things, Function<T, Integer> id, Function<T, String> name) {
        Map<Integer, T> byId = new LinkedHashMap<>();
        for (T thing : things) {
            T other = byId.put(id.apply(thing), thing);
            if (other != null) {
                throw new SerializationException(
                        name.apply(other) + " and " + name.apply(thing) + " have the same Kryo id. Rename one.");
            }
        }
        return byId;
    }

    private static int checksum(String name) {
        var checksum = new CRC32();
        checksum.update(name.getBytes(UTF_8));
        return (int) checksum.getValue();
    }
}
