package io.millrace.broker.controller.decision;

import static io.millrace.broker.cluster.Refusals.refusal;

import io.millrace.broker.cluster.ClusterState;
import io.millrace.broker.cluster.InternalTopics;
import io.millrace.broker.cluster.KeyLayout;
import io.millrace.broker.cluster.RefusedItems;
import io.millrace.broker.cluster.Topic;
import io.millrace.broker.cluster.TopicNames;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.CreatePartitionsRequest;
import io.millrace.protocol.message.CreatePartitionsRequest.CreatePartitionsAssignment;
import io.millrace.protocol.message.CreatePartitionsRequest.CreatePartitionsTopic;
import io.millrace.protocol.message.CreatePartitionsResponse;
import io.millrace.protocol.message.CreatePartitionsResponse.CreatePartitionsTopicResult;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Decides one CreatePartitions request. */
final class TopicGrowth {
    private final ClusterState state;
    private final Placement placement;
    private final Plan plan = new Plan();

    TopicGrowth(ClusterState state, TopicPolicy policy, RandomGenerator random) {
        this.state = state;
        this.placement = new Placement(state, policy.maxPartitions(), random);
    }

    Decision<CreatePartitionsResponse> decide(CreatePartitionsRequest request) {
        List<CreatePartitionsTopicResult> results =
                Plan.forEachItem(request.topics(), CreatePartitionsTopic::name, this::grow, RefusedItems::growth);
        return plan.answer(new CreatePartitionsResponse().results(results), request.validateOnly());
    }

    private CreatePartitionsTopicResult grow(CreatePartitionsTopic wanted) {
        Topic topic = state.topic(wanted.name());
        if (topic == null) {
            throw TopicNames.unknown(wanted.name());
        }
        InternalTopics.refuseClient(topic.name(), "add partitions to it");
        int present = topic.partitions().size();
        if (wanted.count() <= present) {
            throw refusal(
                    ErrorCode.INVALID_PARTITIONS,
                    "Topic '%s' already has %d partitions, and can only grow. Ask for a total above that, not %d.",
                    topic.name(),
                    present,
                    wanted.count());
        }
        int replicationFactor = topic.partitions().get(0).replicas().size();
        plan.addPartitions(
                topic.id(), present, place(wanted.count() - present, replicationFactor, wanted.assignments()));
        plan.atomically(KeyLayout.putTopic(topic.id(), topic.name(), wanted.count(), topic.settings()));
        return new CreatePartitionsTopicResult().name(topic.name());
    }

    private List<List<Integer>> place(
            int added, int replicationFactor, @Nullable List<CreatePartitionsAssignment> assignments) {
        if (assignments == null) {
            return placement.spread(added, replicationFactor);
        }
        if (assignments.size() != added) {
            throw refusal(
                    ErrorCode.INVALID_REPLICA_ASSIGNMENT,
                    "There are %d assignments for %d new partitions. Give one for each.",
                    assignments.size(),
                    added);
        }
        return placement.accept(
                assignments.stream().map(CreatePartitionsAssignment::brokerIds).toList(), replicationFactor);
    }
}
