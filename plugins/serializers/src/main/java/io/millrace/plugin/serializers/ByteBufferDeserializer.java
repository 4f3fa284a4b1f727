package io.millrace.plugin.serializers;

import io.millrace.spi.serializer.Deserializer;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Gives the bytes as a buffer of their own, which may be kept. Immutable. */
public final class ByteBufferDeserializer implements Deserializer<ByteBuffer> {
    @Override
    public @Nullable ByteBuffer deserialize(String topic, byte @Nullable [] data) {
        return data == null ? null : ByteBuffer.wrap(data);
    }
}
