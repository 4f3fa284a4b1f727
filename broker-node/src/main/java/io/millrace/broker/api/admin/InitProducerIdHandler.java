package io.millrace.broker.api.admin;

import io.millrace.broker.api.ApiHandler;
import io.millrace.broker.api.RequestContext;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.InitProducerIdRequest;
import io.millrace.protocol.message.InitProducerIdResponse;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;

/**
 * InitProducerId, versions 0 to 5. An idempotent producer always gets a fresh id at epoch 0, as in Kafka.
 *
 * <p>Unlike Kafka: a transactional id gets UNSUPPORTED_VERSION, which clients do not retry.
 */
final class InitProducerIdHandler implements ApiHandler<InitProducerIdRequest, InitProducerIdResponse> {
    private static final short NONE = -1;

    private final ProducerIds ids;

    @Inject
    InitProducerIdHandler(ProducerIds ids) {
        this.ids = ids;
    }

    @Override
    public ApiKey apiKey() {
        return ApiKey.INIT_PRODUCER_ID;
    }

    @Override
    public CompletableFuture<InitProducerIdResponse> handle(InitProducerIdRequest request, RequestContext context) {
        if (request.transactionalId() != null) {
            return CompletableFuture.completedFuture(refused(ErrorCode.UNSUPPORTED_VERSION));
        }
        if ((request.producerId() == NONE) != (request.producerEpoch() == NONE)) {
            return CompletableFuture.completedFuture(refused(ErrorCode.INVALID_REQUEST));
        }
        // Whatever kept the controller from reserving ids, this is the error that every client retries.
        return ids.next()
                .handle((id, failure) -> failure == null
                        ? new InitProducerIdResponse().producerId(id)
                        : refused(ErrorCode.COORDINATOR_LOAD_IN_PROGRESS));
    }

    private static InitProducerIdResponse refused(ErrorCode error) {
        return new InitProducerIdResponse()
                .errorCode(error.code())
                .producerId(NONE)
                .producerEpoch(NONE);
    }
}
