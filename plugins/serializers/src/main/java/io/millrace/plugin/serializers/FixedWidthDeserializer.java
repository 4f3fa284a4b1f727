package io.millrace.plugin.serializers;

import io.millrace.spi.record.Headers;
import io.millrace.spi.serializer.Deserializer;
import io.millrace.spi.serializer.SerializationException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Reads a value of up to eight bytes, the most significant first. Immutable. */
abstract class FixedWidthDeserializer<T> implements Deserializer<T> {
    private final String name;
    private final int widthBytes;

    FixedWidthDeserializer(String name, int widthBytes) {
        this.name = name;
        this.widthBytes = widthBytes;
    }

    abstract T fromBits(long bits);

    @Override
    public @Nullable T deserialize(String topic, byte @Nullable [] data) {
        return data == null ? null : deserialize(topic, Headers.none(), ByteBuffer.wrap(data));
    }

    @Override
    public T deserialize(String topic, Headers headers, ByteBuffer data) {
        if (data.remaining() != widthBytes) {
            throw new SerializationException(
                    "The deserializer '" + name + "' needs a length of " + widthBytes + " in bytes, but got "
                            + data.remaining() + ". Use the one that matches the producer's serializer.");
        }
        long bits = 0;
        for (int at = data.position(); at < data.limit(); at++) {
            bits = (bits << Byte.SIZE) | Byte.toUnsignedLong(data.get(at));
        }
        return fromBits(bits);
    }
}
