package io.millrace.broker.log.state;

import io.millrace.broker.stored.Checkpoint.StoredBatch;
import io.millrace.broker.stored.Checkpoint.StoredProducer;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.record.BatchView;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The last batches of each idempotent producer, by which retries and gaps are told. Guarded by the log's lock. */
public final class ProducerStates {
    /** As many as a client may have in flight. */
    private static final int REMEMBERED_BATCHES = 5;

    private record Remembered(int firstSequence, int lastSequence, Appended appended) {}

    private static final class Producer {
        final short epoch;
        final ArrayDeque<Remembered> batches = new ArrayDeque<>(REMEMBERED_BATCHES);
        long lastSeenMillis;

        Producer(short epoch, long lastSeenMillis) {
            this.epoch = epoch;
            this.lastSeenMillis = lastSeenMillis;
        }

        int nextSequence() {
            return batches.isEmpty() ? 0 : (batches.getLast().lastSequence() + 1) & Integer.MAX_VALUE;
        }
    }

    private final Map<Long, Producer> byId = new HashMap<>();

    public ProducerStates(List<StoredProducer> stored) {
        for (StoredProducer source : stored) {
            var producer = new Producer(source.epoch(), source.lastSeenMillis());
            for (StoredBatch batch : source.batches()) {
                var appended = new Appended(batch.baseOffset(), batch.endOffset(), batch.logAppendTime());
                producer.batches.add(new Remembered(batch.firstSequence(), batch.lastSequence(), appended));
            }
            byId.put(source.id(), producer);
        }
    }

    /**
     * Checks a batch against its producer's earlier ones.
     *
     * @return where the batch was put before, if it is a retry; null if it is the next one
     * @throws ApiException if it is neither
     */
    public @Nullable Appended findRetry(BatchView batch, boolean logEverHeldRecords) {
        if (batch.producerId() == BatchView.NO_PRODUCER_ID) {
            return null;
        }
        Producer producer = byId.get(batch.producerId());
        if (producer == null && logEverHeldRecords) {
            return null; // Its state may have expired, so any sequence can be right.
        }
        if (producer == null || batch.producerEpoch() > producer.epoch) {
            requireSequence(batch, 0);
            return null;
        }
        if (batch.producerEpoch() < producer.epoch) {
            throw new ApiException(
                    ErrorCode.INVALID_PRODUCER_EPOCH,
                    "Producer %d sent epoch %d, but is at epoch %d."
                            .formatted(batch.producerId(), batch.producerEpoch(), producer.epoch));
        }
        for (Remembered earlier : producer.batches) {
            if (earlier.firstSequence() == batch.baseSequence() && earlier.lastSequence() == batch.lastSequence()) {
                return earlier.appended();
            }
        }
        requireSequence(batch, producer.nextSequence());
        return null;
    }

    private static void requireSequence(BatchView batch, int expected) {
        if (batch.baseSequence() != expected) {
            throw new ApiException(
                    ErrorCode.OUT_OF_ORDER_SEQUENCE_NUMBER,
                    "Producer %d sent sequence %d, but the next one is %d."
                            .formatted(batch.producerId(), batch.baseSequence(), expected));
        }
    }

    /** Notes a producer whose first batch must be retried, so that its second, already in flight, cannot overtake. */
    public void onRefusedForNow(BatchView batch, long nowMillis) {
        if (batch.producerId() != BatchView.NO_PRODUCER_ID && batch.baseSequence() == 0) {
            byId.putIfAbsent(batch.producerId(), new Producer(batch.producerEpoch(), nowMillis));
        }
    }

    public void onAppended(BatchView batch, long nowMillis) {
        if (batch.producerId() == BatchView.NO_PRODUCER_ID) {
            return;
        }
        Producer producer = byId.get(batch.producerId());
        if (producer == null || producer.epoch != batch.producerEpoch()) {
            producer = new Producer(batch.producerEpoch(), nowMillis);
            byId.put(batch.producerId(), producer);
        }
        if (producer.batches.size() == REMEMBERED_BATCHES) {
            producer.batches.remove();
        }
        producer.batches.add(new Remembered(batch.baseSequence(), batch.lastSequence(), Appended.of(batch)));
        producer.lastSeenMillis = nowMillis;
    }

    public Set<Long> lastEndOffsets() {
        return byId.values().stream()
                .filter(producer -> !producer.batches.isEmpty())
                .map(producer -> producer.batches.getLast().appended().endOffset())
                .collect(Collectors.toSet());
    }

    public int size() {
        return byId.size();
    }

    public long[] lastSeenMillis() {
        return byId.values().stream()
                .mapToLong(producer -> producer.lastSeenMillis)
                .toArray();
    }

    public void forgetIdleSince(long cutoffMillis) {
        byId.values().removeIf(producer -> producer.lastSeenMillis < cutoffMillis);
    }

    public List<StoredProducer> toStored() {
        return byId.entrySet().stream()
                .map(entry -> new StoredProducer()
                        .id(entry.getKey())
                        .epoch(entry.getValue().epoch)
                        .lastSeenMillis(entry.getValue().lastSeenMillis)
                        .batches(entry.getValue().batches.stream()
                                .map(ProducerStates::toStored)
                                .toList()))
                .toList();
    }

    private static StoredBatch toStored(Remembered batch) {
        return new StoredBatch()
                .firstSequence(batch.firstSequence())
                .lastSequence(batch.lastSequence())
                .baseOffset(batch.appended().baseOffset())
                .endOffset(batch.appended().endOffset())
                .logAppendTime(batch.appended().logAppendTime());
    }
}
