package io.millrace.producer;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The records of a batch of whose outcome someone is to be told. They lie in arrays, not in a linked list, so that the
 * I/O thread touches no record that a callback does not read. Owned by whoever owns the batch.
 */
final class Listeners {
    private static final int FIRST_SEGMENT_LENGTH = 4;
    private static final int MAX_SEGMENT_LENGTH = 128;

    /** Gets each record in order. */
    interface Visitor {
        void visit(Receipt receipt, @Nullable Callback callback);
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Segment(Receipt[] receipts, @Nullable Callback[] callbacks) {
        void forEach(int count, Visitor visitor) {
            for (int i = 0; i < count; i++) {
                visitor.visit(receipts[i], callbacks[i]);
            }
        }
    }

    private Receipt[] receipts = new Receipt[FIRST_SEGMENT_LENGTH];
    private @Nullable Callback[] callbacks = new Callback[FIRST_SEGMENT_LENGTH];
    private int count;
    private final List<Segment> filled = new ArrayList<>();

    void add(Receipt receipt, @Nullable Callback callback) {
        if (count == receipts.length) {
            beginSegment();
        }
        receipts[count] = receipt;
        callbacks[count++] = callback;
    }

    void forEach(Visitor visitor) {
        for (Segment segment : filled) {
            segment.forEach(segment.receipts().length, visitor);
        }
        new Segment(receipts, callbacks).forEach(count, visitor);
    }

    /** Growing copies nothing. */
    private void beginSegment() {
        filled.add(new Segment(receipts, callbacks));
        int length = Math.min(2 * count, MAX_SEGMENT_LENGTH);
        receipts = new Receipt[length];
        callbacks = new Callback[length];
        count = 0;
    }
}
