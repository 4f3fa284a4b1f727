package io.millrace.plugin.serializers;

/** Reads eight bytes, the most significant first. Immutable. */
public final class LongDeserializer extends FixedWidthDeserializer<Long> {
    public LongDeserializer() {
        super("long", Long.BYTES);
    }

    @Override
    Long fromBits(long bits) {
        return bits;
    }
}
