package io.millrace.plugin.partitioners;

import io.millrace.spi.partitioner.Partitioner;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Moves as few keys as possible when partitions are added, and only to the new ones. It is Lamping and Veach's jump
 * consistent hash, seeded with the key's unsigned murmur2. Immutable.
 */
public final class ConsistentHashPartitioner implements Partitioner {
    private static final long GENERATOR_MULTIPLIER = 2862933555777941757L;
    private static final double TWO_TO_THE_31 = 0x1p31;

    @Override
    public int partition(String topic, @Nullable ByteBuffer key, int partitionCount) {
        if (key == null) {
            return ANY;
        }
        // Follows the key from one partition upwards: each draw says at which count it would move next.
        long random = Integer.toUnsignedLong(Murmur2.hash(key));
        int partition = 0;
        for (long next = 0; next < partitionCount; ) {
            partition = (int) next;
            random = random * GENERATOR_MULTIPLIER + 1;
            next = (long) ((partition + 1) * (TWO_TO_THE_31 / ((random >>> 33) + 1)));
        }
        return partition;
    }
}
