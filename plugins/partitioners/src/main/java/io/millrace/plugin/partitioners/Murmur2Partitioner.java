package io.millrace.plugin.partitioners;

import io.millrace.spi.partitioner.Partitioner;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Gives each key, an empty one too, the partition that Kafka's Java client gives it. Immutable. */
public final class Murmur2Partitioner implements Partitioner {
    @Override
    public int partition(String topic, @Nullable ByteBuffer key, int partitionCount) {
        return key == null ? ANY : (Murmur2.hash(key) & Integer.MAX_VALUE) % partitionCount;
    }
}
