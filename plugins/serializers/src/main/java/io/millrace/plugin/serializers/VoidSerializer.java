package io.millrace.plugin.serializers;

import io.millrace.spi.serializer.Serializer;
import org.jspecify.annotations.Nullable;

/** For a key or value that is always null. Immutable. */
public final class VoidSerializer implements Serializer<Void> {
    @Override
    public byte @Nullable [] serialize(String topic, @Nullable Void data) {
        return null;
    }
}
