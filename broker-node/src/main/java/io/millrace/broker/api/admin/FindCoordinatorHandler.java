package io.millrace.broker.api.admin;

import io.millrace.broker.api.ApiHandler;
import io.millrace.broker.api.RequestContext;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.FindCoordinatorRequest;
import io.millrace.protocol.message.FindCoordinatorResponse;
import io.millrace.protocol.message.FindCoordinatorResponse.Coordinator;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;

/**
 * FindCoordinator, versions 0 to 6. Some librdkafka releases use lz4 only if version 0 is advertised.
 *
 * <p>Unlike Kafka: there is no coordinator, so every key gets COORDINATOR_NOT_AVAILABLE.
 */
final class FindCoordinatorHandler implements ApiHandler<FindCoordinatorRequest, FindCoordinatorResponse> {
    private static final int NONE = -1;
    private static final String MESSAGE =
            "This Millrace has no consumer groups or transactions. Assign partitions directly.";

    @Inject
    FindCoordinatorHandler() {}

    @Override
    public ApiKey apiKey() {
        return ApiKey.FIND_COORDINATOR;
    }

    @Override
    public CompletableFuture<FindCoordinatorResponse> handle(FindCoordinatorRequest request, RequestContext context) {
        short error = ErrorCode.COORDINATOR_NOT_AVAILABLE.code();
        // Versions up to 3 carry only the outer fields, and later ones only the list.
        return CompletableFuture.completedFuture(new FindCoordinatorResponse()
                .errorCode(error)
                .errorMessage(MESSAGE)
                .nodeId(NONE)
                .port(NONE)
                .coordinators(request.coordinatorKeys().stream()
                        .distinct()
                        .map(key -> new Coordinator()
                                .key(key)
                                .errorCode(error)
                                .errorMessage(MESSAGE)
                                .nodeId(NONE)
                                .port(NONE))
                        .toList()));
    }
}
