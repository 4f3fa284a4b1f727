package io.millrace.plugin.serializers;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.millrace.spi.serializer.Deserializer;
import io.millrace.spi.serializer.SerializationException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads a UUID from its 36 characters of text. Immutable. */
public final class UUIDDeserializer implements Deserializer<UUID> {
    private static final int TEXT_BYTES = 36;

    @Override
    public @Nullable UUID deserialize(String topic, byte @Nullable [] data) {
        if (data == null) {
            return null;
        }
        // The JDK would take a cut-off text for another UUID.
        if (data.length != TEXT_BYTES) {
            throw notAUuid(data.length + " bytes", null);
        }
        try {
            return UUID.fromString(new String(data, US_ASCII));
        } catch (IllegalArgumentException e) {
            throw notAUuid("other characters", e);
        }
    }

    private static SerializationException notAUuid(String got, @Nullable Exception cause) {
        return new SerializationException(
                "The deserializer 'uuid' needs " + TEXT_BYTES + " bytes of hex digits and dashes, but got " + got
                        + ". Use the one that matches the producer's serializer.",
                cause);
    }
}
