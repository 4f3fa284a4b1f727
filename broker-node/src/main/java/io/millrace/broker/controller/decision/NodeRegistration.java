package io.millrace.broker.controller.decision;

import io.millrace.broker.cluster.ClusterState;
import io.millrace.broker.cluster.KeyLayout;
import io.millrace.broker.cluster.Node;
import io.millrace.broker.cluster.PartitionState;
import io.millrace.broker.cluster.Topic;
import io.millrace.protocol.message.RegisterNodeRequest;
import io.millrace.protocol.message.RegisterNodeResponse;

/**
 * Admits a node that has started. It may have lost records that followers had already fetched, so whatever it writes
 * from now on goes under a new leader epoch. Its key is written last: a new node epoch proves that all of this is done.
 */
final class NodeRegistration {
    private NodeRegistration() {}

    static Decision<RegisterNodeResponse> decide(ClusterState state, RegisterNodeRequest request) {
        var plan = new Plan();
        for (Topic topic : state.topics()) {
            for (int index = 0; index < topic.partitions().size(); index++) {
                PartitionState partition = topic.partitions().get(index);
                if (partition.leader() == request.nodeId()) {
                    plan.atomically(KeyLayout.putPartition(topic.id(), index, partition.withNextLeaderEpoch()));
                }
            }
        }
        Node earlier = state.node(request.nodeId());
        long epoch = earlier == null ? 1 : earlier.epoch() + 1;
        plan.atomically(KeyLayout.putNode(new Node(request.nodeId(), epoch, request.host(), request.port())));
        return plan.answer(new RegisterNodeResponse().nodeEpoch(epoch));
    }
}
