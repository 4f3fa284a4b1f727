package io.millrace.plugin.serializers;

/** Reads four bytes, the most significant first. Immutable. */
public final class IntegerDeserializer extends FixedWidthDeserializer<Integer> {
    public IntegerDeserializer() {
        super("integer", Integer.BYTES);
    }

    @Override
    Integer fromBits(long bits) {
        return (int) bits;
    }
}
