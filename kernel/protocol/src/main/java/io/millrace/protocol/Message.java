package io.millrace.protocol;

/** Anything generated from a spec: a request, a response, a header or stored data. */
public interface Message {
    /**
     * Leaves out the fields that the version lacks, and writes null as empty where the version allows no null.
     *
     * @throws IllegalArgumentException if there is no such version, or a value does not fit its wire type
     */
    void write(WireWriter out, short version);

    /** The static {@code read} method of a generated class. */
    @FunctionalInterface
    interface Reader<M extends Message> {
        M read(WireReader in, short version);
    }
}
