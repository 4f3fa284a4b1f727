package io.millrace.spi.objects;

import io.millrace.spi.serializer.SerializationException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A declared type, which a value that was read must fit, down to the elements of its collections. Immutable. */
public final class Declared {
    private final Class<?> boxed;
    private final boolean isPrimitive;
    private final List<Declared> elements;
    private final String place;

    private Declared(Class<?> raw, List<Declared> elements, String place) {
        this.boxed = MethodType.methodType(raw).wrap().returnType();
        this.isPrimitive = raw.isPrimitive();
        this.elements = elements;
        this.place = place;
    }

    /** @param place names what has this type, for errors */
    public static Declared of(Type type, String place) {
        Class<?> raw = erase(type);
        boolean holdsElements = Reflection.isJdk(raw)
                && (Iterable.class.isAssignableFrom(raw) || Map.class.isAssignableFrom(raw) || raw == Optional.class);
        List<Declared> elements = holdsElements && type instanceof ParameterizedType generic
                ? Stream.of(generic.getActualTypeArguments())
                        .map(element -> of(element, "an element of " + place))
                        .toList()
                : List.of();
        return new Declared(raw, elements, place);
    }

    private static Class<?> erase(Type type) {
        if (type instanceof ParameterizedType generic) {
            return erase(generic.getRawType());
        } else if (type instanceof GenericArrayType array) {
            return erase(array.getGenericComponentType()).arrayType();
        } else if (type instanceof WildcardType wildcard) {
            return erase(wildcard.getUpperBounds()[0]);
        } else if (type instanceof TypeVariable<?> variable) {
            return erase(variable.getBounds()[0]);
        }
        return (Class<?>) type;
    }

    /** The class, with a primitive's wrapper in its place. */
    public Class<?> boxed() {
        return boxed;
    }

    /**
     * The value, or its equivalent where a format has fewer types than Java.
     *
     * @throws SerializationException if it has none
     */
    public @Nullable Object fit(@Nullable Object value) {
        if (value == null) {
            if (isPrimitive) {
                throw misfit("null");
            }
            return null;
        }
        Object fitting = boxed.isInstance(value) ? value : convert(value);
        return elements.isEmpty() ? fitting : fitElements(fitting);
    }

    /** What stands in when the bytes have no value: zero, an empty optional or null. */
    @Nullable
    Object blank() {
        if (isPrimitive) {
            return Array.get(
                    Array.newInstance(MethodType.methodType(boxed).unwrap().returnType(), 1), 0);
        }
        return boxed == Optional.class ? Optional.empty() : null;
    }

    @SuppressWarnings("ReferenceEquality") // Only a conversion gives another object.
    private Object fitElements(Object holder) {
        if (holder instanceof Optional<?> optional) {
            return optional.map(elements.get(0)::fit);
        }
        if (!(holder instanceof Collection<?> || holder instanceof Map<?, ?>)) {
            return holder;
        }
        Object[] contents = Container.contentsOf(holder);
        boolean isChanged = false;
        for (int i = 0; i < contents.length; i++) {
            Object fitting = elements.get(i & (elements.size() - 1)).fit(contents[i]);
            isChanged |= fitting != contents[i];
            contents[i] = fitting;
        }
        return isChanged ? Container.of(holder.getClass()).build(new ArrayList<>(Arrays.asList(contents))) : holder;
    }

    private Object convert(Object value) {
        Object converted = null;
        if (value instanceof Integer || value instanceof Long) {
            converted = convertWhole(((Number) value).longValue());
        } else if (value instanceof Double number && boxed == Float.class) {
            converted = number.floatValue();
        } else if (value instanceof String text && boxed == Character.class && text.length() == 1) {
            converted = text.charAt(0);
        } else if (value instanceof String text && boxed == char[].class) {
            converted = text.toCharArray();
        } else if (!elements.isEmpty() && (value.equals(Set.of()) || value.equals(Map.of()))) {
            converted = Container.emptyOfEnum(boxed, elements.get(0).boxed);
        }
        if (converted == null) {
            throw misfit("a " + value.getClass().getName());
        }
        return converted;
    }

    private @Nullable Object convertWhole(long number) {
        if (boxed == Long.class) {
            return number;
        } else if (boxed == Integer.class && number == (int) number) {
            return (int) number;
        } else if (boxed == Short.class && number == (short) number) {
            return (short) number;
        } else if (boxed == Byte.class && number == (byte) number) {
            return (byte) number;
        }
        return null;
    }

    private SerializationException misfit(String found) {
        return new SerializationException(place + " is " + found + ", which does not fit a " + boxed.getName()
                + ". Read with the types that were written.");
    }
}
