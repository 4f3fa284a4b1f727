package io.millrace.spi.metadata;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A compare-and-set on many keys. Immutable. Every store accepts any transaction that can be constructed.
 *
 * @param conditions judged before any write; they may name keys that are not written
 * @param writes at least one, and at most one for each key
 */
public record Transaction(List<Condition> conditions, List<Write> writes) {
    /** The limit on the sizes of all conditions and writes. Half of what ZooKeeper takes in one request. */
    public static final int MAX_BYTES = 512 * 1024;

    /** Charged for each condition and write, to cover a store's own framing and path prefix. */
    static final int OVERHEAD_BYTES = 128;

    /** @throws IllegalArgumentException if there is no write, a key is written twice, or the size is over the limit */
    public Transaction {
        conditions = List.copyOf(conditions);
        writes = List.copyOf(writes);
        if (writes.isEmpty()) {
            throw new IllegalArgumentException("A transaction needs at least one write.");
        }
        long sizeBytes = 0;
        for (Condition condition : conditions) {
            sizeBytes += condition.sizeBytes();
        }
        Set<String> keys = new HashSet<>();
        for (Write write : writes) {
            if (!keys.add(write.key())) {
                throw new IllegalArgumentException("A transaction writes '%s' twice.".formatted(write.key()));
            }
            sizeBytes += write.sizeBytes();
        }
        if (sizeBytes > MAX_BYTES) {
            throw new IllegalArgumentException("A transaction of %d bytes is over the limit of %d. Split it into steps."
                    .formatted(sizeBytes, MAX_BYTES));
        }
    }
}
