package io.millrace.broker.api.admin;

import io.millrace.broker.api.ApiHandler;
import io.millrace.broker.api.RequestContext;
import io.millrace.broker.cluster.ControllerClient;
import io.millrace.broker.cluster.RefusedItems;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.IncrementalAlterConfigsRequest;
import io.millrace.protocol.message.IncrementalAlterConfigsResponse;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;

/**
 * IncrementalAlterConfigs, versions 0 and 1.
 *
 * <p>Unlike Kafka: only topics can be altered, and deleting a setting that does not exist is refused, so that a typing
 * slip is not taken for success.
 */
final class IncrementalAlterConfigsHandler
        implements ApiHandler<IncrementalAlterConfigsRequest, IncrementalAlterConfigsResponse> {
    private final ControllerClient controller;

    @Inject
    IncrementalAlterConfigsHandler(ControllerClient controller) {
        this.controller = controller;
    }

    @Override
    public ApiKey apiKey() {
        return ApiKey.INCREMENTAL_ALTER_CONFIGS;
    }

    @Override
    public CompletableFuture<IncrementalAlterConfigsResponse> handle(
            IncrementalAlterConfigsRequest request, RequestContext context) {
        return controller.call(
                request,
                refusal -> new IncrementalAlterConfigsResponse()
                        .responses(request.resources().stream()
                                .map(item -> RefusedItems.edit(item, refusal))
                                .toList()));
    }
}
