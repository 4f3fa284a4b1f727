package io.millrace.spi.objects;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Looks into an application's classes, and never into the JDK's, which would take a JVM flag. */
final class Reflection {
    private Reflection() {}

    static boolean isJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader == ClassLoader.getPlatformClassLoader();
    }

    /** The fields that are neither static nor transient: a class's own first, then those that it inherits. */
    static List<Field> stateOf(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> level = type; level != null && !isJdk(level); level = level.getSuperclass()) {
            for (Field field : level.getDeclaredFields()) {
                if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0 && !field.isSynthetic()) {
                    fields.add(field);
                }
            }
        }
        return fields;
    }

    /** Whether the class is the JDK's, or inherits fields from one that is. */
    static boolean hasJdkState(Class<?> type) {
        for (Class<?> level = type.getSuperclass(); level != null; level = level.getSuperclass()) {
            if (isJdk(level)
                    && Stream.of(level.getDeclaredFields())
                            .anyMatch(field -> !Modifier.isStatic(field.getModifiers()))) {
                return true;
            }
        }
        return isJdk(type);
    }

    static Constructor<?> constructor(Class<?> type, Class<?>... parameters) throws NoSuchMethodException {
        Constructor<?> constructor = type.getDeclaredConstructor(parameters);
        constructor.setAccessible(true);
        return constructor;
    }

    /** Makes an instance of a class but runs only an ancestor's constructor, as Java's own serialization does. */
    static Constructor<?> inherited(Class<?> type, Constructor<?> ancestors) throws ReflectiveOperationException {
        // The module jdk.unsupported exports it for this purpose. Naming it in code draws a warning that cannot be
        // muted.
        Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
        return (Constructor<?>) factory.getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                .invoke(factory.getMethod("getReflectionFactory").invoke(null), type, ancestors);
    }
}
