package io.millrace.plugin.serializers;

/** Writes one byte, 1 or 0. Immutable. */
public final class BooleanSerializer extends FixedWidthSerializer<Boolean> {
    public BooleanSerializer() {
        super(1);
    }

    @Override
    long toBits(Boolean data) {
        return data ? 1 : 0;
    }
}
