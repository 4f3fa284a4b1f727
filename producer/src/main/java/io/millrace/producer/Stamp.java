package io.millrace.producer;

import io.millrace.protocol.record.BatchView;

/** What lets a broker recognize a batch that it has already written. */
record Stamp(long producerId, short epoch, int sequence) {
    static final Stamp NONE = new Stamp(BatchView.NO_PRODUCER_ID, BatchView.NO_PRODUCER_EPOCH, BatchView.NO_SEQUENCE);

    boolean isNone() {
        return producerId == BatchView.NO_PRODUCER_ID;
    }

    /** The stamp of the batch that follows one of this many records. Sequences go from 2147483647 to 0. */
    Stamp after(int records) {
        return isNone() ? this : new Stamp(producerId, epoch, (sequence + records) & Integer.MAX_VALUE);
    }
}
