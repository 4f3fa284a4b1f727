package io.millrace.spi.objects;

import io.millrace.spi.serializer.SerializationException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the {@link Shape} of each kind of class. */
final class Shapes {
    private static final List<Slot> THROWABLE_SLOTS = List.of(
            Slot.of(Throwable.class, "detailMessage", String.class, Throwable::getMessage),
            Slot.of(Throwable.class, "cause", Throwable.class, Throwable::getCause),
            Slot.of(Throwable.class, "stackTrace", StackTraceElement[].class, Throwable::getStackTrace),
            Slot.of(Throwable.class, "suppressedExceptions", Throwable[].class, Throwable::getSuppressed));

    private Shapes() {}

    static Shape of(Class<?> type) throws ReflectiveOperationException {
        if (type.isEnum()) {
            return ofEnum(type);
        } else if (type == StackTraceElement.class) {
            return ofStackTraceElement();
        } else if (Throwable.class.isAssignableFrom(type)) {
            return ofThrowable(type);
        } else if (type.isRecord()) {
            return ofRecord(type);
        } else if (Shape.isPlain(type)) {
            return ofPlain(type);
        }
        throw unsupported("the class " + type.getName());
    }

    private static Shape ofEnum(Class<?> type) {
        Map<String, Object> constants = new HashMap<>();
        for (Object constant : type.getEnumConstants()) {
            constants.put(((Enum<?>) constant).name(), constant);
        }
        Shape.Builder builder = values -> {
            Object constant = constants.get((String) values[0]);
            if (constant == null) {
                throw new SerializationException(
                        type.getName() + " has no constant '" + values[0] + "'. Update the reader's classes.");
            }
            return constant;
        };
        return Shape.of(type, builder, Slot.of(type, "name", String.class, constant -> ((Enum<?>) constant).name()));
    }

    private static Shape ofRecord(Class<?> type) throws ReflectiveOperationException {
        List<Field> fields = new ArrayList<>();
        for (RecordComponent component : type.getRecordComponents()) {
            fields.add(type.getDeclaredField(component.getName()));
        }
        Constructor<?> canonical =
                Reflection.constructor(type, fields.stream().map(Field::getType).toArray(Class<?>[]::new));
        return new Shape(type, slotsOf(fields, List.of()), fields.size(), canonical::newInstance);
    }

    private static Shape ofPlain(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor =
                Stream.of(type.getDeclaredConstructors()).anyMatch(each -> each.getParameterCount() == 0)
                        ? Reflection.constructor(type)
                        : Reflection.inherited(type, Object.class.getConstructor());
        List<Field> fields = Reflection.stateOf(type);
        return new Shape(
                type, slotsOf(fields, List.of()), 0, values -> fill(constructor.newInstance(), fields, values));
    }

    private static Shape ofThrowable(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor =
                Reflection.inherited(type, Throwable.class.getConstructor(String.class, Throwable.class));
        List<Field> fields = Reflection.stateOf(type);
        return new Shape(type, slotsOf(fields, THROWABLE_SLOTS), THROWABLE_SLOTS.size(), values -> {
            var failure = (Throwable) constructor.newInstance(values[0], values[1]);
            failure.setStackTrace((StackTraceElement[]) values[2]);
            Stream.of((Throwable[]) values[3]).forEach(failure::addSuppressed);
            return fill(failure, fields, values);
        });
    }

    private static Shape ofStackTraceElement() throws ReflectiveOperationException {
        Class<StackTraceElement> type = StackTraceElement.class;
        Class<String> text = String.class;
        return Shape.of(
                type,
                type.getConstructor(text, text, text, text, text, text, int.class)::newInstance,
                Slot.of(type, "classLoaderName", text, StackTraceElement::getClassLoaderName),
                Slot.of(type, "moduleName", text, StackTraceElement::getModuleName),
                Slot.of(type, "moduleVersion", text, StackTraceElement::getModuleVersion),
                Slot.of(type, "declaringClass", text, StackTraceElement::getClassName),
                Slot.of(type, "methodName", text, StackTraceElement::getMethodName),
                Slot.of(type, "fileName", text, StackTraceElement::getFileName),
                Slot.of(type, "lineNumber", int.class, StackTraceElement::getLineNumber));
    }

    private static List<Slot> slotsOf(List<Field> fields, List<Slot> leading) {
        List<Slot> slots = new ArrayList<>(leading);
        for (Field field : fields) {
            String place = field.getDeclaringClass().getName() + "." + field.getName();
            if (Container.isContainer(field.getType()) && !Container.canBuild(field.getType())) {
                throw unsupported(
                        "the type of " + place + ", " + field.getType().getName() + ",");
            }
            field.setAccessible(true);
            boolean isHidden = slots.stream().anyMatch(slot -> slot.name().equals(field.getName()));
            slots.add(new Slot(
                    isHidden ? place : field.getName(), Declared.of(field.getGenericType(), place), field::get));
        }
        return slots;
    }

    /** Sets the fields from the last values. */
    private static Object fill(Object owner, List<Field> fields, Object[] values) throws IllegalAccessException {
        for (int i = 0, at = values.length - fields.size(); at < values.length; i++, at++) {
            if (values[at] != Shape.ABSENT) {
                fields.get(i).set(owner, values[at]);
            }
        }
        return owner;
    }

    private static SerializationException unsupported(String what) {
        return new SerializationException(what + " is not supported. Use a record, a plain class, or one of the JDK's"
                + " usual values and collections; or mark the field transient.");
    }
}
