package io.millrace.plugin.protobuf;

import io.millrace.spi.serializer.SerializationException;
import java.io.IOException;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * Calls a message class through the copy of the library that the class itself sees. In a folder of its own this plugin
 * would see another copy, whose interfaces the application's messages do not implement. Immutable.
 */
final class MessageClass {
    private static final String LIBRARY = "com.google.protobuf.";

    private final Method toByteArray;
    private final Method newInput;
    private final Method setRecursionLimit;
    private final Method checkLastTagWas;
    private final Method parseFrom;

    MessageClass(Class<?> type) {
        try {
            Class<?> input = Class.forName(LIBRARY + "CodedInputStream", false, type.getClassLoader());
            toByteArray = accessible(type.getMethod("toByteArray"));
            newInput = accessible(input.getMethod("newInstance", byte[].class, int.class, int.class));
            setRecursionLimit = accessible(input.getMethod("setRecursionLimit", int.class));
            checkLastTagWas = accessible(input.getMethod("checkLastTagWas", int.class));
            parseFrom = accessible(type.getMethod("parseFrom", input));
        } catch (ReflectiveOperationException e) {
            throw new SerializationException(
                    type.getName() + " is not a message class that protoc generated."
                            + " Send only those, and give the deserializer one in its setting type.",
                    e);
        }
    }

    byte[] toBytes(Object message) throws IOException {
        return (byte[]) call(toByteArray, message);
    }

    Object parse(byte[] array, int from, int length, int maxDepth) throws IOException {
        Object input = call(newInput, null, array, from, length);
        call(setRecursionLimit, input, maxDepth);
        Object message = call(parseFrom, null, input);
        // Otherwise a stray end-of-group tag would end the message early, in silence.
        call(checkLastTagWas, input, 0);
        return message;
    }

    // Spares each call its access check.
    private static Method accessible(Method method) {
        method.trySetAccessible();
        return method;
    }

    private static Object call(Method method, @Nullable Object target, Object... arguments) throws IOException {
        try {
            return method.invoke(target, arguments);
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof IOException failure
                    ? failure
                    : new IOException(e.getCause() != null ? e.getCause() : e);
        }
    }
}
