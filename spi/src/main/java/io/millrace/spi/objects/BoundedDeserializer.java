package io.millrace.spi.objects;

import io.millrace.spi.extension.Factory;
import io.millrace.spi.record.Headers;
import io.millrace.spi.serializer.Deserializer;
import io.millrace.spi.serializer.SerializationException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Sees to null, the size limit, the result's type and the wording of errors, and leaves the format to a subclass.
 * Thread-safe.
 */
public abstract class BoundedDeserializer<T> implements Deserializer<T> {
    private final String format;
    private final Target<T> target;
    private final Declared declared;

    protected BoundedDeserializer(String format, Target<T> target) {
        this.format = format;
        this.target = target;
        this.declared = Declared.of(target.type(), "the value");
    }

    /** A factory with the settings {@code type}, {@code allowed.classes}, {@code max.bytes} and {@code max.depth}. */
    public static Factory<Deserializer<?>> factory(
            String name, Function<Target<?>, Deserializer<?>> maker, String... aliases) {
        return Factory.of(
                name,
                Limits.DEFAULT_SETTINGS,
                settings -> {
                    Target<?> target = Target.read(settings);
                    return () -> maker.apply(target);
                },
                aliases);
    }

    /** Called concurrently. Must neither change nor keep the array. Any exception fails this one value. */
    protected abstract @Nullable Object read(byte[] array, int from, int length) throws IOException;

    @Override
    public final @Nullable T deserialize(String topic, byte @Nullable [] data) {
        return data == null ? null : readChecked(data, 0, data.length);
    }

    @Override
    public final @Nullable T deserialize(String topic, Headers headers, ByteBuffer data) {
        return data.hasArray()
                ? readChecked(data.array(), data.arrayOffset() + data.position(), data.remaining())
                : Deserializer.super.deserialize(topic, headers, data);
    }

    @SuppressWarnings("unchecked") // The value was just fitted to the type.
    private @Nullable T readChecked(byte[] array, int from, int length) {
        try {
            target.limits().checkSize(length);
            return (T) declared.fit(read(array, from, length));
        } catch (IOException | RuntimeException | StackOverflowError e) {
            // A library's exception may quote the bytes unescaped, so it is described and not kept as the cause.
            throw new SerializationException(
                    "Cannot read a " + target.type().getName() + " from " + format + ": " + Failures.describe(e),
                    e instanceof Error ? e : null);
        }
    }
}
