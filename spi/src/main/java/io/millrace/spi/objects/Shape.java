package io.millrace.spi.objects;

import io.millrace.spi.serializer.SerializationException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The named parts of a class's objects, and how to make an object from them. Immutable. */
public final class Shape {
    /** Makes an object from one value for each slot, in their order. */
    @FunctionalInterface
    public interface Builder {
        Object build(Object[] values) throws ReflectiveOperationException;
    }

    /** Stands for a field that the bytes lack, where the constructor's own value is to stay. */
    static final Object ABSENT = new Object();

    private final Class<?> type;
    private final List<Slot> slots;
    private final Object[] blanks;
    private final Builder builder;

    /** @param arguments how many of the first slots need a value even if the bytes have none */
    Shape(Class<?> type, List<Slot> slots, int arguments, Builder builder) {
        this.type = type;
        this.slots = List.copyOf(slots);
        this.builder = builder;
        this.blanks = new Object[slots.size()];
        Arrays.setAll(blanks, i -> i < arguments ? slots.get(i).declared().blank() : ABSENT);
    }

    /**
     * The shape of a record, a plain class, an enum, an exception or an element of a stack trace.
     *
     * @throws SerializationException for any other class
     */
    public static Shape of(Class<?> type) {
        try {
            return Shapes.of(type);
        } catch (ReflectiveOperationException e) {
            throw new SerializationException("the class " + type.getName() + " cannot be looked into: " + e, e);
        }
    }

    public static Shape of(Class<?> type, Builder builder, Slot... slots) {
        return new Shape(type, List.of(slots), slots.length, builder);
    }

    /** Whether it is an application's class, other than a record or an enum, that can be made and filled in. */
    public static boolean isPlain(Class<?> type) {
        return !Reflection.hasJdkState(type)
                && !type.isRecord()
                && !type.isHidden()
                && !Modifier.isAbstract(type.getModifiers());
    }

    public Class<?> type() {
        return type;
    }

    public List<Slot> slots() {
        return slots;
    }

    /** An array in which to {@link #put} the values that are found. */
    public Object[] newValues() {
        return blanks.clone();
    }

    public void put(Object[] values, int slot, @Nullable Object value) {
        values[slot] = slots.get(slot).declared().fit(value);
    }

    public Object build(Object[] values) {
        try {
            return builder.build(values);
        } catch (ReflectiveOperationException e) {
            Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
            throw new SerializationException("making a " + type.getName() + " failed with " + cause, cause);
        }
    }
}
