package io.millrace.plugin.serializers;

/** Writes eight bytes of IEEE 754, the most significant first. Immutable. */
public final class DoubleSerializer extends FixedWidthSerializer<Double> {
    public DoubleSerializer() {
        super(Double.BYTES);
    }

    @Override
    long toBits(Double data) {
        return Double.doubleToLongBits(data);
    }
}
