package io.millrace.broker.controller.decision;

import static io.millrace.broker.cluster.Refusals.refusal;

import io.millrace.broker.cluster.ClusterState;
import io.millrace.broker.cluster.InternalTopics;
import io.millrace.broker.cluster.KeyLayout;
import io.millrace.broker.cluster.RefusedItems;
import io.millrace.broker.cluster.Topic;
import io.millrace.broker.cluster.TopicNames;
import io.millrace.protocol.Defaults;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ConfirmDeletionsRequest;
import io.millrace.protocol.message.ConfirmDeletionsResponse;
import io.millrace.protocol.message.DeleteTopicsRequest;
import io.millrace.protocol.message.DeleteTopicsRequest.DeleteTopicState;
import io.millrace.protocol.message.DeleteTopicsResponse;
import io.millrace.protocol.message.DeleteTopicsResponse.DeletableTopicResult;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Decides one request to delete topics, or to confirm that their logs are gone. A topic's key gives way to a tombstone
 * in one step, which frees its name; its partition keys are swept up afterwards.
 */
final class TopicDeletion {
    private final ClusterState state;
    private final Plan plan = new Plan();

    TopicDeletion(ClusterState state) {
        this.state = state;
    }

    /** @param request in the form of version 6 and later */
    Decision<DeleteTopicsResponse> decide(DeleteTopicsRequest request) {
        return plan.answer(new DeleteTopicsResponse()
                .responses(Plan.forEachItem(request.topics(), this::subjectOf, this::delete, RefusedItems::deletion)));
    }

    Decision<ConfirmDeletionsResponse> confirm(ConfirmDeletionsRequest request) {
        for (UUID id : new LinkedHashSet<>(request.topicIds())) {
            Set<Integer> awaited = new TreeSet<>(state.nodesAwaitedBy(id));
            if (awaited.remove(request.nodeId())) {
                plan.atomically(KeyLayout.setTombstone(id, awaited));
            }
        }
        return plan.answer(new ConfirmDeletionsResponse());
    }

    /** One topic may be named once by name and once by id. */
    private String subjectOf(DeleteTopicState item) {
        Topic topic = find(item);
        return topic == null ? item.topicId() + ":" + item.name() : topic.id().toString();
    }

    private DeletableTopicResult delete(DeleteTopicState item) {
        String name = item.name();
        if ((name == null) == item.topicId().equals(Defaults.ZERO_UUID)) {
            throw refusal(ErrorCode.INVALID_REQUEST, "Give either the topic's name or its id.");
        }
        Topic topic = find(item);
        if (topic == null) {
            throw name != null
                    ? TopicNames.unknown(name)
                    : refusal(ErrorCode.UNKNOWN_TOPIC_ID, "No topic has this id.");
        }
        InternalTopics.refuseClient(topic.name(), "delete it");
        Set<Integer> holders = new TreeSet<>();
        topic.partitions().forEach(partition -> holders.addAll(partition.replicas()));
        plan.atomically(KeyLayout.deleteTopic(topic.id()), KeyLayout.setTombstone(topic.id(), holders));
        return new DeletableTopicResult().name(topic.name()).topicId(topic.id());
    }

    private @Nullable Topic find(DeleteTopicState item) {
        String name = item.name();
        return name != null ? state.topic(name) : state.topic(item.topicId());
    }
}
