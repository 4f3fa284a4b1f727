package io.millrace.spi.objects;

import io.millrace.spi.serializer.SerializationException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One named part of a {@link Shape}. Immutable. */
public record Slot(String name, Declared declared, Getter getter) {
    /** Reads the part from its owner. */
    @FunctionalInterface
    public interface Getter {
        @Nullable
        Object get(Object owner) throws ReflectiveOperationException;
    }

    public static <T> Slot of(Class<T> owner, String name, Class<?> type, Function<T, @Nullable Object> getter) {
        return new Slot(
                name, Declared.of(type, owner.getName() + "." + name), value -> getter.apply(owner.cast(value)));
    }

    public @Nullable Object valueIn(Object owner) {
        try {
            return getter.get(owner);
        } catch (ReflectiveOperationException e) {
            throw new SerializationException("the field " + name + " cannot be read: " + e, e);
        }
    }
}
