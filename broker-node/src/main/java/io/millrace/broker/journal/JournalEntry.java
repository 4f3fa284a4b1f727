package io.millrace.broker.journal;

import java.nio.ByteBuffer;

/** Something to be journalled. The journal does not look inside. */
public interface JournalEntry {
    int sizeInBytes();

    /** Puts exactly {@link #sizeInBytes} bytes at the buffer's position. */
    void writeTo(ByteBuffer buffer);
}
