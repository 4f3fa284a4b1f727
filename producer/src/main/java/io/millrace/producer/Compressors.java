package io.millrace.producer;

import io.millrace.protocol.record.BatchView;
import io.millrace.protocol.record.Compression;
import io.millrace.protocol.record.RecordCompressor;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Lends scratch space to whichever thread compresses a batch. Thread-safe. */
final class Compressors {
    private final Compression compression;
    private final Queue<RecordCompressor> idle = new ConcurrentLinkedQueue<>();

    Compressors(Compression compression) {
        this.compression = compression;
        // Loads the codec's library now, where a failure reaches the application.
        new RecordCompressor().compress(compression, 1, array -> {});
    }

    boolean isOn() {
        return compression != Compression.NONE;
    }

    /** Compresses in place, unless that would not make the records smaller. Returns the codec that they are now in. */
    @SuppressWarnings("ByteBufferBackingArray") // The compressor promises an array from index 0.
    Compression compress(PagedBytes batch) {
        RecordCompressor compressor = Objects.requireNonNullElseGet(idle.poll(), RecordCompressor::new);
        int plainBytes = batch.sizeInBytes() - BatchView.HEADER_BYTES;
        ByteBuffer packed =
                compressor.compress(compression, plainBytes, array -> batch.copyTo(array, BatchView.HEADER_BYTES));
        boolean smaller = packed.remaining() < plainBytes;
        if (smaller) {
            batch.replaceRecords(packed.array(), packed.remaining());
        }
        idle.add(compressor);
        return smaller ? compression : Compression.NONE;
    }
}
