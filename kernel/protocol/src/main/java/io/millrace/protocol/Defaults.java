package io.millrace.protocol;

import java.util.UUID;

/** The values that unset fields share. */
public final class Defaults {
    /** Means "no id" on the wire. */
    public static final UUID ZERO_UUID = new UUID(0, 0);

    public static final byte[] NO_BYTES = {};

    private Defaults() {}
}
