package io.millrace.consumer.fetch;

import io.netty.buffer.ByteBuf;

/** One response's pooled buffer, held until its last chunk is done with. Guarded by the consumer's lock. */
final class Shipment {
    private final ByteBuf frame;
    private final Runnable onRelease;
    private int chunks;

    /** @param frame or any slice of it */
    Shipment(ByteBuf frame, Runnable onRelease) {
        this.frame = frame.retain();
        this.onRelease = onRelease;
    }

    void addChunk() {
        chunks++;
    }

    void removeChunk() {
        if (--chunks == 0) {
            frame.release();
            onRelease.run();
        }
    }
}
