package io.millrace.client.cluster;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A partition as last heard of.
 *
 * @param leader null while it has none
 * @param leaderEpoch {@link #NO_EPOCH} if the broker is too old to tell it reliably
 */
public record PartitionInfo(
        String topic,
        int partition,
        @Nullable Node leader,
        int leaderEpoch,
        List<Integer> replicas,
        List<Integer> inSyncReplicas) {
    public static final int NO_EPOCH = -1;

    PartitionInfo withLeader(@Nullable Node node, int epoch) {
        return new PartitionInfo(topic, partition, node, epoch, replicas, inSyncReplicas);
    }
}
