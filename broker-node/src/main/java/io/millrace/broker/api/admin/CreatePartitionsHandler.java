package io.millrace.broker.api.admin;

import io.millrace.broker.api.ApiHandler;
import io.millrace.broker.api.RequestContext;
import io.millrace.broker.cluster.ControllerClient;
import io.millrace.broker.cluster.RefusedItems;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.CreatePartitionsRequest;
import io.millrace.protocol.message.CreatePartitionsResponse;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;

/**
 * CreatePartitions, versions 0 to 3.
 *
 * <p>Unlike Kafka: the time-out is ignored, and the limit on partitions is on the cluster, not the request.
 */
final class CreatePartitionsHandler implements ApiHandler<CreatePartitionsRequest, CreatePartitionsResponse> {
    private final ControllerClient controller;

    @Inject
    CreatePartitionsHandler(ControllerClient controller) {
        this.controller = controller;
    }

    @Override
    public ApiKey apiKey() {
        return ApiKey.CREATE_PARTITIONS;
    }

    @Override
    public CompletableFuture<CreatePartitionsResponse> handle(CreatePartitionsRequest request, RequestContext context) {
        return controller.call(
                request,
                refusal -> new CreatePartitionsResponse()
                        .results(request.topics().stream()
                                .map(item -> RefusedItems.growth(item, refusal))
                                .toList()));
    }
}
