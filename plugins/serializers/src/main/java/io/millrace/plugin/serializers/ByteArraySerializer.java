package io.millrace.plugin.serializers;

import io.millrace.spi.record.Headers;
import io.millrace.spi.serializer.ByteSink;
import io.millrace.spi.serializer.Serializer;
import org.jspecify.annotations.Nullable;

/** Passes an array on without a copy. Immutable. */
public final class ByteArraySerializer implements Serializer<byte[]> {
    @Override
    public byte @Nullable [] serialize(String topic, byte @Nullable [] data) {
        return data;
    }

    @Override
    public boolean serializeTo(String topic, Headers headers, byte[] data, ByteSink out) {
        out.adopt(data);
        return true;
    }
}
