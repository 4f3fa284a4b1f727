package io.millrace.consumer.batch;

import io.millrace.protocol.message.FetchResponse.AbortedTransaction;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;

/**
 * Tells which batches of one partition's part of a response were aborted. A range runs from its first offset to that
 * producer's next abort marker, so batches must be shown in order. Owned by the thread that polls.
 */
final class AbortedRanges {
    private final Queue<AbortedTransaction> ahead =
            new PriorityQueue<>(Comparator.comparingLong(AbortedTransaction::firstOffset));
    private final Set<Long> abortingProducers = new HashSet<>();

    AbortedRanges(List<AbortedTransaction> transactions) {
        ahead.addAll(transactions);
    }

    /** For a transactional batch of records. */
    boolean covers(long producerId, long lastOffset) {
        enterRangesUpTo(lastOffset);
        return abortingProducers.contains(producerId);
    }

    void onAbortMarker(long producerId, long offset) {
        enterRangesUpTo(offset);
        abortingProducers.remove(producerId);
    }

    private void enterRangesUpTo(long offset) {
        while (!ahead.isEmpty() && ahead.element().firstOffset() <= offset) {
            abortingProducers.add(ahead.remove().producerId());
        }
    }
}
