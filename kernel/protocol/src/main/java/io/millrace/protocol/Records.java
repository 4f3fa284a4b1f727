package io.millrace.protocol;

import io.netty.buffer.Unpooled;

/** The value of a {@code records} field: whole batches, in memory or in a file. Never null. */
public interface Records {
    /** A {@link BufferRecords}, like everything that is read. */
    Records EMPTY = new BufferRecords(Unpooled.EMPTY_BUFFER);

    int sizeInBytes();

    /**
     * Adds exactly {@link #sizeInBytes} bytes, through {@link WireWriter#buffer} or {@link WireWriter#splice}. Create
     * or retain a spliced part here and no earlier: if writing fails before this call, nobody would release it.
     */
    void writeTo(WireWriter out);
}
