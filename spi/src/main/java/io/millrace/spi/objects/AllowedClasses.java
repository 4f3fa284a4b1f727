package io.millrace.spi.objects;

import io.millrace.spi.serializer.SerializationException;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Currency;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The only classes that bytes may name: the JDK's value types, a target's type and allowed classes, and from each of
 * those whatever its fields declare or it permits as a sealed type. Immutable.
 */
public final class AllowedClasses {
    private static final List<Class<?>> ALWAYS = List.of(
            boolean.class,
            byte.class,
            short.class,
            char.class,
            int.class,
            long.class,
            float.class,
            double.class,
            Boolean.class,
            Byte.class,
            Short.class,
            Character.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            Object.class,
            Number.class,
            String.class,
            BigDecimal.class,
            BigInteger.class,
            UUID.class,
            URI.class,
            Currency.class,
            Locale.class,
            Date.class,
            Optional.class,
            List.class,
            Set.class,
            Map.class,
            Duration.class,
            Instant.class,
            LocalDate.class,
            LocalTime.class,
            LocalDateTime.class,
            OffsetTime.class,
            OffsetDateTime.class,
            ZonedDateTime.class,
            ZoneId.class,
            ZoneOffset.class,
            Year.class,
            YearMonth.class,
            MonthDay.class,
            Period.class,
            DayOfWeek.class,
            Month.class,
            StackTraceElement.class,
            Throwable.class);

    private final Map<String, Class<?>> byName = new HashMap<>();

    public AllowedClasses(Target<?> target) {
        ALWAYS.forEach(type -> byName.put(type.getName(), type));
        Set<Type> visited = new HashSet<>();
        visit(target.type(), visited);
        target.allowed().forEach(type -> visit(type, visited));
    }

    /** The error for bytes that name any other class. */
    public static SerializationException refusal(String what) {
        return new SerializationException(
                what + " is not allowed. If you trust it, add it to the setting allowed.classes.");
    }

    /** Null if it is not allowed. Loads nothing. */
    public @Nullable Class<?> named(String name) {
        return byName.get(name);
    }

    public Collection<Class<?>> all() {
        return Collections.unmodifiableCollection(byName.values());
    }

    private void visit(Type type, Set<Type> visited) {
        if (visited.add(type)) {
            mentionedBy(type).forEach(next -> visit(next, visited));
            if (type instanceof Class<?> plain && !plain.isArray()) {
                byName.put(plain.getName(), plain);
            }
        }
    }

    private static Stream<? extends Type> mentionedBy(Type type) {
        if (type instanceof ParameterizedType generic) {
            return Stream.concat(Stream.of(generic.getRawType()), Stream.of(generic.getActualTypeArguments()));
        } else if (type instanceof GenericArrayType array) {
            return Stream.of(array.getGenericComponentType());
        } else if (type instanceof WildcardType wildcard) {
            return Stream.concat(Stream.of(wildcard.getUpperBounds()), Stream.of(wildcard.getLowerBounds()));
        } else if (type instanceof TypeVariable<?> variable) {
            return Stream.of(variable.getBounds());
        }
        return mentionedByClass((Class<?>) type);
    }

    private static Stream<? extends Type> mentionedByClass(Class<?> type) {
        if (type.isArray()) {
            return Stream.of(type.getComponentType());
        }
        if (Reflection.isJdk(type) || type.isEnum()) {
            return Stream.empty();
        }
        List<Type> mentioned = new ArrayList<>();
        if (type.isSealed()) {
            mentioned.addAll(List.of(type.getPermittedSubclasses()));
        }
        Reflection.stateOf(type).forEach(field -> mentioned.add(field.getGenericType()));
        // In "class Orders extends Page<Order>", the fields of Page mention only its type variable.
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            if (level.getGenericSuperclass() instanceof ParameterizedType parent) {
                mentioned.addAll(List.of(parent.getActualTypeArguments()));
            }
        }
        return mentioned.stream();
    }
}
