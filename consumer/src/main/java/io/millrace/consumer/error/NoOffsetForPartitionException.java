package io.millrace.consumer.error;

import io.millrace.client.error.MillraceException;
import io.millrace.spi.record.TopicPartition;
import java.util.Set;

/** Nothing is committed for some partitions, and {@code auto.offset.reset} is {@code none}. */
public final class NoOffsetForPartitionException extends MillraceException {
    private static final long serialVersionUID = 1;

    private final transient Set<TopicPartition> partitions;

    public NoOffsetForPartitionException(Set<TopicPartition> partitions) {
        super("No offset is committed for %s. Seek, or set auto.offset.reset.".formatted(partitions));
        this.partitions = Set.copyOf(partitions);
    }

    public Set<TopicPartition> partitions() {
        return partitions;
    }
}
