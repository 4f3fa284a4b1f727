package io.millrace.broker.api.admin;

import io.millrace.broker.api.ApiHandler;
import io.millrace.broker.api.RequestContext;
import io.millrace.broker.cluster.ControllerClient;
import io.millrace.broker.cluster.RefusedItems;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.DeleteTopicsRequest;
import io.millrace.protocol.message.DeleteTopicsRequest.DeleteTopicState;
import io.millrace.protocol.message.DeleteTopicsResponse;
import jakarta.inject.Inject;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * DeleteTopics, versions 1 to 6. The name is free by the time of the answer, and the logs go soon after.
 *
 * <p>Unlike Kafka: the time-out is ignored.
 */
final class DeleteTopicsHandler implements ApiHandler<DeleteTopicsRequest, DeleteTopicsResponse> {
    private final ControllerClient controller;

    @Inject
    DeleteTopicsHandler(ControllerClient controller) {
        this.controller = controller;
    }

    @Override
    public ApiKey apiKey() {
        return ApiKey.DELETE_TOPICS;
    }

    @Override
    public CompletableFuture<DeleteTopicsResponse> handle(DeleteTopicsRequest request, RequestContext context) {
        List<DeleteTopicState> topics = request.topicNames().isEmpty()
                ? request.topics()
                : request.topicNames().stream()
                        .map(name -> new DeleteTopicState().name(name))
                        .toList();
        return controller.call(
                new DeleteTopicsRequest().topics(topics),
                refusal -> new DeleteTopicsResponse()
                        .responses(topics.stream()
                                .map(item -> RefusedItems.deletion(item, refusal))
                                .toList()));
    }
}
