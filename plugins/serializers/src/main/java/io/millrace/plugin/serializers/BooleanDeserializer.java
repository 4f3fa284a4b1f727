package io.millrace.plugin.serializers;

import io.millrace.spi.serializer.SerializationException;

/** Reads one byte, 1 or 0. Immutable. */
public final class BooleanDeserializer extends FixedWidthDeserializer<Boolean> {
    public BooleanDeserializer() {
        super("boolean", 1);
    }

    @Override
    Boolean fromBits(long bits) {
        if (bits > 1) {
            throw new SerializationException("A boolean is the byte 0 or 1, but this is " + bits
                    + ". Use the deserializer that matches the producer's serializer.");
        }
        return bits == 1;
    }
}
