package io.millrace.plugin.serializers;

/** Writes four bytes of IEEE 754, the most significant first. Immutable. */
public final class FloatSerializer extends FixedWidthSerializer<Float> {
    public FloatSerializer() {
        super(Float.BYTES);
    }

    @Override
    long toBits(Float data) {
        return Float.floatToRawIntBits(data);
    }
}
