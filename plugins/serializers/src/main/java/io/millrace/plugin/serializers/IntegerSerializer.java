package io.millrace.plugin.serializers;

/** Writes four bytes, the most significant first. Immutable. */
public final class IntegerSerializer extends FixedWidthSerializer<Integer> {
    public IntegerSerializer() {
        super(Integer.BYTES);
    }

    @Override
    long toBits(Integer data) {
        return data;
    }
}
