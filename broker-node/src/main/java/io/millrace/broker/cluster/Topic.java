package io.millrace.broker.cluster;

import java.util.List;
import java.util.UUID;

/**
 * A topic at one moment. Immutable.
 *
 * @param id never zero, and never that of an earlier topic of the same name
 * @param partitions by index; never empty
 */
public record Topic(UUID id, String name, TopicSettings settings, List<PartitionState> partitions) {
    public Topic {
        partitions = List.copyOf(partitions);
    }
}
