package io.millrace.plugin.serializers;

/** Writes two bytes, the most significant first. Immutable. */
public final class ShortSerializer extends FixedWidthSerializer<Short> {
    public ShortSerializer() {
        super(Short.BYTES);
    }

    @Override
    long toBits(Short data) {
        return data;
    }
}
