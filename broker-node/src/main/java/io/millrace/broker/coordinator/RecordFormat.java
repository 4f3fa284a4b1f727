package io.millrace.broker.coordinator;

import io.millrace.protocol.MalformedMessageException;
import org.jspecify.annotations.Nullable;

/** The stored form of a state machine's records. Thread-safe. */
public interface RecordFormat<R> {
    byte[] key(R record);

    /** Null if the record deletes its key. */
    byte @Nullable [] value(R record);

    /** @throws MalformedMessageException if the bytes are damaged, or from a newer release */
    R read(byte[] key, byte @Nullable [] value);
}
