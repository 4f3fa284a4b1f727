package io.millrace.plugin.serializers;

import io.millrace.spi.record.Headers;
import io.millrace.spi.serializer.ByteSink;
import io.millrace.spi.serializer.Serializer;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Writes a buffer from its start to its limit, whatever its position, as Kafka does. The position stays. Immutable. */
public final class ByteBufferSerializer implements Serializer<ByteBuffer> {
    @Override
    public byte @Nullable [] serialize(String topic, @Nullable ByteBuffer data) {
        if (data == null) {
            return null;
        }
        byte[] bytes = new byte[data.limit()];
        data.get(0, bytes);
        return bytes;
    }

    @Override
    public boolean serializeTo(String topic, Headers headers, ByteBuffer data, ByteSink out) {
        out.write(data.position() == 0 ? data : data.slice(0, data.limit()));
        return true;
    }
}
