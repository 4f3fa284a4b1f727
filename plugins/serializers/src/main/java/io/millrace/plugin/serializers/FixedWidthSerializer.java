package io.millrace.plugin.serializers;

import io.millrace.spi.record.Headers;
import io.millrace.spi.serializer.ByteSink;
import io.millrace.spi.serializer.Serializer;
import org.jspecify.annotations.Nullable;

/** Writes a value of up to eight bytes, the most significant first. Immutable. */
abstract class FixedWidthSerializer<T> implements Serializer<T> {
    private final int widthBytes;

    FixedWidthSerializer(int widthBytes) {
        this.widthBytes = widthBytes;
    }

    abstract long toBits(T data);

    @Override
    public byte @Nullable [] serialize(String topic, @Nullable T data) {
        if (data == null) {
            return null;
        }
        byte[] bytes = new byte[widthBytes];
        long bits = toBits(data);
        for (int i = widthBytes - 1; i >= 0; i--, bits >>= Byte.SIZE) {
            bytes[i] = (byte) bits;
        }
        return bytes;
    }

    @Override
    public boolean serializeTo(String topic, Headers headers, T data, ByteSink out) {
        out.writeBigEndian(toBits(data), widthBytes);
        return true;
    }
}
