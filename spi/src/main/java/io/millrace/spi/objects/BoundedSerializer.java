package io.millrace.spi.objects;

import io.millrace.spi.extension.Factory;
import io.millrace.spi.record.Headers;
import io.millrace.spi.serializer.ByteSink;
import io.millrace.spi.serializer.SerializationException;
import io.millrace.spi.serializer.Serializer;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sees to null, the size limit and the wording of errors, and leaves the format to a subclass. Thread-safe. */
public abstract class BoundedSerializer<T> implements Serializer<T> {
    private final String format;
    private final Limits limits;

    protected BoundedSerializer(String format, Limits limits) {
        this.format = format;
        this.limits = limits;
    }

    /** A factory with the settings {@code max.bytes} and {@code max.depth}. */
    public static Factory<Serializer<?>> factory(
            String name, Function<Limits, Serializer<?>> maker, String... aliases) {
        return Factory.of(
                name,
                Limits.DEFAULT_SETTINGS,
                settings -> {
                    Limits limits = Limits.read(settings);
                    return () -> maker.apply(limits);
                },
                aliases);
    }

    /**
     * Called concurrently. Any exception fails this one value.
     *
     * @param out throws at the size limit
     */
    protected abstract void write(T data, OutputStream out) throws IOException;

    @Override
    public final byte @Nullable [] serialize(String topic, @Nullable T data) {
        if (data == null) {
            return null;
        }
        var out = new ByteSink();
        serializeTo(topic, Headers.none(), data, out);
        return out.toByteArray();
    }

    @Override
    public final boolean serializeTo(String topic, Headers headers, T data, ByteSink out) {
        try {
            write(data, new LimitedStream(out, limits));
            return true;
        } catch (IOException | RuntimeException | StackOverflowError e) {
            throw new SerializationException(
                    "Cannot write a " + data.getClass().getName() + " as " + format + ": " + Failures.describe(e), e);
        }
    }

    private static final class LimitedStream extends OutputStream {
        private final ByteSink sink;
        private final Limits limits;

        LimitedStream(ByteSink sink, Limits limits) {
            this.sink = sink;
            this.limits = limits;
        }

        @Override
        public void write(int value) {
            limits.checkSize(sink.size() + 1L);
            sink.write(value);
        }

        @Override
        public void write(byte[] bytes, int from, int length) {
            limits.checkSize((long) sink.size() + length);
            sink.write(bytes, from, length);
        }
    }
}
