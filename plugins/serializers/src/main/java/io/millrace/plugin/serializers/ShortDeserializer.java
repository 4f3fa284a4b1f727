package io.millrace.plugin.serializers;

/** Reads two bytes, the most significant first. Immutable. */
public final class ShortDeserializer extends FixedWidthDeserializer<Short> {
    public ShortDeserializer() {
        super("short", Short.BYTES);
    }

    @Override
    Short fromBits(long bits) {
        return (short) bits;
    }
}
