package io.millrace.plugin.serializers;

/** Reads eight bytes of IEEE 754, the most significant first. Immutable. */
public final class DoubleDeserializer extends FixedWidthDeserializer<Double> {
    public DoubleDeserializer() {
        super("double", Double.BYTES);
    }

    @Override
    Double fromBits(long bits) {
        return Double.longBitsToDouble(bits);
    }
}
