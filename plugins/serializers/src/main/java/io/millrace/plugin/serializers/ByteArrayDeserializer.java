package io.millrace.plugin.serializers;

import io.millrace.spi.record.Headers;
import io.millrace.spi.serializer.Deserializer;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gives the bytes as an array of their own. Immutable. */
public final class ByteArrayDeserializer implements Deserializer<byte[]> {
    @Override
    public byte @Nullable [] deserialize(String topic, byte @Nullable [] data) {
        return data;
    }

    @Override
    public byte @Nullable [] deserialize(String topic, Headers headers, ByteBuffer data) {
        if (!data.hasArray()) {
            return Deserializer.super.deserialize(topic, headers, data);
        }
        // Unlike a new array that is then filled, this one is not zeroed first.
        return Arrays.copyOfRange(
                data.array(), data.arrayOffset() + data.position(), data.arrayOffset() + data.limit());
    }
}
