package io.millrace.plugin.serializers;

/** Writes eight bytes, the most significant first. Immutable. */
public final class LongSerializer extends FixedWidthSerializer<Long> {
    public LongSerializer() {
        super(Long.BYTES);
    }

    @Override
    long toBits(Long data) {
        return data;
    }
}
