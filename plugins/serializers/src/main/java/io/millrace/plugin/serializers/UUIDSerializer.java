package io.millrace.plugin.serializers;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.millrace.spi.serializer.Serializer;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes a UUID as its 36 characters of text. Immutable. */
public final class UUIDSerializer implements Serializer<UUID> {
    @Override
    public byte @Nullable [] serialize(String topic, @Nullable UUID data) {
        return data == null ? null : data.toString().getBytes(US_ASCII);
    }
}
