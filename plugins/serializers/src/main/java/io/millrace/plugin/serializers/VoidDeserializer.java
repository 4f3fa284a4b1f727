package io.millrace.plugin.serializers;

import io.millrace.spi.serializer.Deserializer;
import io.millrace.spi.serializer.SerializationException;
import org.jspecify.annotations.Nullable;

/** For a key or value that is always null. Immutable. */
public final class VoidDeserializer implements Deserializer<Void> {
    @Override
    public @Nullable Void deserialize(String topic, byte @Nullable [] data) {
        if (data != null) {
            throw new SerializationException("The deserializer 'void' takes only null, but got " + data.length
                    + " bytes. Use 'bytes' to ignore them.");
        }
        return null;
    }
}
