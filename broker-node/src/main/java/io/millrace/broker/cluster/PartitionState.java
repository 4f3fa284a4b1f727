package io.millrace.broker.cluster;

import java.util.List;

/**
 * Who holds and leads one partition. Immutable.
 *
 * @param leader a node id, or {@link #NO_LEADER}
 * @param leaderEpoch rises whenever the leader changes or restarts
 * @param partitionEpoch rises with every change to this state
 * @param replicas node ids, the preferred leader first
 * @param isr the replicas that are in sync
 */
public record PartitionState(
        int leader, int leaderEpoch, int partitionEpoch, List<Integer> replicas, List<Integer> isr) {
    public static final int NO_LEADER = -1;

    public PartitionState {
        replicas = List.copyOf(replicas);
        isr = isr.equals(replicas) ? replicas : List.copyOf(isr);
    }

    /** A new partition: empty, so all its replicas are in sync. */
    public static PartitionState initial(List<Integer> replicas) {
        return new PartitionState(replicas.get(0), 0, 0, replicas, replicas);
    }

    public PartitionState withNextLeaderEpoch() {
        return new PartitionState(leader, leaderEpoch + 1, partitionEpoch + 1, replicas, isr);
    }
}
