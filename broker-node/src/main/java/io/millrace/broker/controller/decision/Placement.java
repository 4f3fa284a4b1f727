package io.millrace.broker.controller.decision;

import static io.millrace.broker.cluster.Refusals.refusal;

import io.millrace.broker.cluster.ClusterState;
import io.millrace.broker.cluster.Node;
import io.millrace.protocol.ErrorCode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Finds nodes for the new partitions of one request, within the cluster's limit on partitions. */
final class Placement {
    private final ClusterState state;
    private final RandomGenerator random;
    private final int maxPartitions;
    private int partitionCount;

    Placement(ClusterState state, int maxPartitions, RandomGenerator random) {
        this.state = state;
        this.random = random;
        this.maxPartitions = maxPartitions;
        this.partitionCount = state.partitionCount();
    }

    /** Deals leaders round the nodes, from a random one, and puts each leader's followers on the next nodes. */
    List<List<Integer>> spread(int partitions, int replicationFactor) {
        List<Node> nodes = state.nodes();
        if (replicationFactor > nodes.size()) {
            throw refusal(
                    ErrorCode.INVALID_REPLICATION_FACTOR,
                    "A replication factor of %d needs as many nodes, and the cluster has %d. Lower it.",
                    replicationFactor,
                    nodes.size());
        }
        reserve(partitions);
        int first = random.nextInt(nodes.size());
        return IntStream.range(0, partitions)
                .mapToObj(partition -> IntStream.range(0, replicationFactor)
                        .mapToObj(replica -> nodes.get((first + partition + replica) % nodes.size())
                                .id())
                        .toList())
                .toList();
    }

    /** Checks a client's own choice of replicas. */
    List<List<Integer>> accept(List<List<Integer>> assignments, int replicationFactor) {
        assignments.forEach(replicas -> check(replicas, replicationFactor));
        reserve(assignments.size());
        return assignments;
    }

    private void check(List<Integer> replicas, int replicationFactor) {
        if (replicas.isEmpty() || replicas.size() != replicationFactor) {
            throw refusal(
                    ErrorCode.INVALID_REPLICA_ASSIGNMENT,
                    "A partition is assigned %d replicas. Give each of a topic's partitions the same number, at least 1.",
                    replicas.size());
        }
        Set<Integer> seen = new HashSet<>();
        for (int nodeId : replicas) {
            if (state.node(nodeId) == null) {
                throw refusal(
                        ErrorCode.INVALID_REPLICA_ASSIGNMENT,
                        "The assignment names node %d, which is not in the cluster.",
                        nodeId);
            }
            if (!seen.add(nodeId)) {
                throw refusal(
                        ErrorCode.INVALID_REPLICA_ASSIGNMENT,
                        "The assignment names node %d twice for one partition.",
                        nodeId);
            }
        }
    }

    private void reserve(int partitions) {
        if (partitions > maxPartitions - partitionCount) {
            throw refusal(
                    ErrorCode.POLICY_VIOLATION,
                    "The cluster has %d partitions, so %d more would pass its limit of %d. Ask for fewer, delete"
                            + " topics, or raise the setting limits.partitions.",
                    partitionCount,
                    partitions,
                    maxPartitions);
        }
        partitionCount += partitions;
    }
}
