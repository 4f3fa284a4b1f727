package io.millrace.broker.api.admin;

import io.millrace.broker.api.ApiHandler;
import io.millrace.broker.api.RequestContext;
import io.millrace.broker.cluster.ControllerClient;
import io.millrace.broker.cluster.RefusedItems;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.CreateTopicsRequest;
import io.millrace.protocol.message.CreateTopicsResponse;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;

/**
 * CreateTopics, versions 2 to 7. A topic is usable on this node by the time its creation is answered.
 *
 * <p>Unlike Kafka: the time-out is ignored, the names of internal topics are refused, two colliding names in one request
 * are caught, and the limit on partitions is on the cluster, not the request.
 */
final class CreateTopicsHandler implements ApiHandler<CreateTopicsRequest, CreateTopicsResponse> {
    private final ControllerClient controller;

    @Inject
    CreateTopicsHandler(ControllerClient controller) {
        this.controller = controller;
    }

    @Override
    public ApiKey apiKey() {
        return ApiKey.CREATE_TOPICS;
    }

    @Override
    public CompletableFuture<CreateTopicsResponse> handle(CreateTopicsRequest request, RequestContext context) {
        return controller.call(
                request,
                refusal -> new CreateTopicsResponse()
                        .topics(request.topics().stream()
                                .map(item -> RefusedItems.creation(item, refusal))
                                .toList()));
    }
}
