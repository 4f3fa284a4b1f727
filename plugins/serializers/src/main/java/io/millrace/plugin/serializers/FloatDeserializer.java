package io.millrace.plugin.serializers;

/** Reads four bytes of IEEE 754, the most significant first. Immutable. */
public final class FloatDeserializer extends FixedWidthDeserializer<Float> {
    public FloatDeserializer() {
        super("float", Float.BYTES);
    }

    @Override
    Float fromBits(long bits) {
        return Float.intBitsToFloat((int) bits);
    }
}
