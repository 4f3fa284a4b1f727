package io.millrace.broker.api.admin;

import io.millrace.broker.api.ApiHandler;
import io.millrace.broker.api.RequestContext;
import io.millrace.broker.cluster.ClusterView;
import io.millrace.broker.cluster.ControllerClient;
import io.millrace.broker.cluster.PartitionState;
import io.millrace.broker.cluster.RefusedItems;
import io.millrace.broker.cluster.Topic;
import io.millrace.broker.cluster.TopicNames;
import io.millrace.protocol.Defaults;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.CreateTopicsRequest;
import io.millrace.protocol.message.CreateTopicsRequest.CreatableTopic;
import io.millrace.protocol.message.CreateTopicsResponse;
import io.millrace.protocol.message.MetadataRequest;
import io.millrace.protocol.message.MetadataRequest.MetadataRequestTopic;
import io.millrace.protocol.message.MetadataResponse;
import io.millrace.protocol.message.MetadataResponse.MetadataResponseBroker;
import io.millrace.protocol.message.MetadataResponse.MetadataResponsePartition;
import io.millrace.protocol.message.MetadataResponse.MetadataResponseTopic;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/**
 * Metadata, versions 0 to 13.
 *
 * <p>Unlike Kafka: a topic that this request creates is in the answer, ready for use, where Kafka has the client ask
 * again. Names and ids may be mixed in one request, and the controller's id is that of the real controller.
 */
final class MetadataHandler implements ApiHandler<MetadataRequest, MetadataResponse> {
    private static final short USE_DEFAULT = -1;

    private final ClusterView view;
    private final ControllerClient controller;
    private final AdminSettings settings;

    @Inject
    MetadataHandler(ClusterView view, ControllerClient controller, AdminSettings settings) {
        this.view = view;
        this.controller = controller;
        this.settings = settings;
    }

    @Override
    public ApiKey apiKey() {
        return ApiKey.METADATA;
    }

    @Override
    public CompletableFuture<MetadataResponse> handle(MetadataRequest request, RequestContext context) {
        List<MetadataRequestTopic> listed = request.topics();
        // Version 0 cannot send null, so there an empty list means all topics.
        if (listed == null || (listed.isEmpty() && context.version() == 0)) {
            return CompletableFuture.completedFuture(respond(
                    request,
                    context,
                    view.topics().stream().map(MetadataHandler::describe).toList()));
        }
        List<MetadataRequestTopic> wanted =
                Repeats.dropFrom(listed, topic -> isById(topic) ? "id " + topic.topicId() : "name " + topic.name());
        return createMissing(wanted, settings.autoCreateTopics() && request.allowAutoTopicCreation())
                .thenApply(creationErrors -> respond(
                        request,
                        context,
                        wanted.stream()
                                .map(topic -> lookUp(topic, creationErrors))
                                .toList()));
    }

    /** Completes with what to say of each topic that should have been created, in case it is still missing. */
    private CompletableFuture<Map<String, ErrorCode>> createMissing(
            List<MetadataRequestTopic> wanted, boolean allowed) {
        List<CreatableTopic> missing = wanted.stream()
                .filter(topic -> allowed && !isById(topic))
                .map(MetadataHandler::nameOf)
                .filter(name -> view.topic(name) == null && TopicNames.isValid(name) && !TopicNames.isReserved(name))
                .map(name -> new CreatableTopic()
                        .name(name)
                        .numPartitions(USE_DEFAULT)
                        .replicationFactor(USE_DEFAULT))
                .toList();
        if (missing.isEmpty()) {
            return CompletableFuture.completedFuture(Map.of());
        }
        return controller
                .call(
                        new CreateTopicsRequest().topics(missing),
                        refusal -> new CreateTopicsResponse()
                                .topics(missing.stream()
                                        .map(topic -> RefusedItems.creation(topic, refusal))
                                        .toList()))
                .thenApply(MetadataHandler::creationErrors);
    }

    private static Map<String, ErrorCode> creationErrors(CreateTopicsResponse response) {
        Map<String, ErrorCode> errors = new HashMap<>();
        response.topics().forEach(result -> {
            ErrorCode error = ErrorCode.byCode(result.errorCode());
            // The last two mean that the topic was deleted again at once.
            boolean mayPass = error.isRetriable() || error == ErrorCode.NONE || error == ErrorCode.TOPIC_ALREADY_EXISTS;
            errors.put(result.name(), mayPass ? ErrorCode.LEADER_NOT_AVAILABLE : error);
        });
        return errors;
    }

    private MetadataResponseTopic lookUp(MetadataRequestTopic wanted, Map<String, ErrorCode> creationErrors) {
        String name = nameOf(wanted);
        Topic topic = isById(wanted) ? view.topic(wanted.topicId()) : view.topic(name);
        if (topic != null) {
            return describe(topic);
        }
        if (isById(wanted)) {
            return new MetadataResponseTopic().topicId(wanted.topicId()).errorCode(ErrorCode.UNKNOWN_TOPIC_ID.code());
        }
        return new MetadataResponseTopic()
                .name(name)
                .errorCode(creationErrors
                        .getOrDefault(name, TopicNames.errorIfMissing(name))
                        .code());
    }

    private MetadataResponse respond(
            MetadataRequest request, RequestContext context, List<MetadataResponseTopic> topics) {
        var response = new MetadataResponse()
                .clusterId(view.clusterId())
                .controllerId(view.controllerId())
                .brokers(view.nodes().stream()
                        .map(node -> new MetadataResponseBroker()
                                .nodeId(node.id())
                                .host(settings.hostOf(node, context))
                                .port(node.port()))
                        .toList())
                .topics(topics);
        if (request.includeClusterAuthorizedOperations()) {
            response.clusterAuthorizedOperations(AuthorizedOperations.ON_CLUSTER);
        }
        if (request.includeTopicAuthorizedOperations()) {
            topics.forEach(topic -> topic.topicAuthorizedOperations(AuthorizedOperations.ON_TOPIC));
        }
        return response;
    }

    private static MetadataResponseTopic describe(Topic topic) {
        List<MetadataResponsePartition> partitions =
                new ArrayList<>(topic.partitions().size());
        for (PartitionState state : topic.partitions()) {
            ErrorCode error =
                    state.leader() == PartitionState.NO_LEADER ? ErrorCode.LEADER_NOT_AVAILABLE : ErrorCode.NONE;
            partitions.add(new MetadataResponsePartition()
                    .errorCode(error.code())
                    .partitionIndex(partitions.size())
                    .leaderId(state.leader())
                    .leaderEpoch(state.leaderEpoch())
                    .replicaNodes(state.replicas())
                    .isrNodes(state.isr()));
        }
        return new MetadataResponseTopic()
                .name(topic.name())
                .topicId(topic.id())
                .isInternal(TopicNames.isInternal(topic.name()))
                .partitions(partitions);
    }

    private static boolean isById(MetadataRequestTopic topic) {
        return !topic.topicId().equals(Defaults.ZERO_UUID);
    }

    private static String nameOf(MetadataRequestTopic topic) {
        return Objects.requireNonNullElse(topic.name(), "");
    }
}
