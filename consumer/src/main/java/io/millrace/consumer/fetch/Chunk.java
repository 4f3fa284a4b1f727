package io.millrace.consumer.fetch;

import io.millrace.consumer.batch.Batches;
import org.jspecify.annotations.Nullable;

/** Fetched batches that wait to be delivered. Guarded by the consumer's lock. */
final class Chunk {
    final Feed feed;
    final Batches batches;
    private final int version;

    /** Whose buffer the batches lie in. Null once they have been copied. */
    private @Nullable Shipment shipment;

    private int copiedBytes;

    Chunk(Feed feed, Batches batches, Shipment shipment) {
        this.feed = feed;
        this.batches = batches;
        this.shipment = shipment;
        version = feed.position.version();
        shipment.addChunk();
    }

    /** Whether a seek or a revocation has overtaken it. */
    boolean isStale() {
        return version != feed.position.version();
    }

    int bytesToCopy() {
        return shipment == null ? 0 : batches.remainingBytes();
    }

    /** Lets go of the response's buffer, and keeps the batches. */
    void copyOut() {
        if (shipment != null) {
            copiedBytes = batches.remainingBytes();
            batches.moveToHeap();
            feed.backlog++;
            shipment.removeChunk();
            shipment = null;
        }
    }

    /** Returns the size of the copy, if there was one. */
    int discard() {
        if (shipment != null) {
            shipment.removeChunk();
        } else {
            feed.backlog--;
        }
        return copiedBytes;
    }
}
