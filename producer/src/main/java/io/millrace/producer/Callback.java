package io.millrace.producer;

import io.millrace.spi.record.RecordMetadata;
import org.jspecify.annotations.Nullable;

/** Learns a record's outcome. */
@FunctionalInterface
public interface Callback {
    /**
     * Called exactly once, and for one partition in the order of sending. It runs on the producer's I/O thread, so it
     * should be quick; or within {@code send}, if the record could not be queued. It may call {@code send} and {@code
     * close}, but not {@code flush}. What it throws is logged.
     *
     * @param metadata never null; after a failure it has no offset
     * @param exception null if the record was written
     */
    void onCompletion(RecordMetadata metadata, @Nullable Exception exception);
}
