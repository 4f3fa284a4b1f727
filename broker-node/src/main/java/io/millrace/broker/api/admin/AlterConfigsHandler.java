package io.millrace.broker.api.admin;

import io.millrace.broker.api.ApiHandler;
import io.millrace.broker.api.RequestContext;
import io.millrace.broker.cluster.ControllerClient;
import io.millrace.broker.cluster.RefusedItems;
import io.millrace.protocol.message.AlterConfigsRequest;
import io.millrace.protocol.message.AlterConfigsResponse;
import io.millrace.protocol.message.ApiKey;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;

/**
 * AlterConfigs, versions 0 to 2: replaces all overrides of a topic.
 *
 * <p>Unlike Kafka: only topics can be altered. A node's settings are refused, saying where to set them.
 */
final class AlterConfigsHandler implements ApiHandler<AlterConfigsRequest, AlterConfigsResponse> {
    private final ControllerClient controller;

    @Inject
    AlterConfigsHandler(ControllerClient controller) {
        this.controller = controller;
    }

    @Override
    public ApiKey apiKey() {
        return ApiKey.ALTER_CONFIGS;
    }

    @Override
    public CompletableFuture<AlterConfigsResponse> handle(AlterConfigsRequest request, RequestContext context) {
        return controller.call(
                request,
                refusal -> new AlterConfigsResponse()
                        .responses(request.resources().stream()
                                .map(item -> RefusedItems.replacement(item, refusal))
                                .toList()));
    }
}
