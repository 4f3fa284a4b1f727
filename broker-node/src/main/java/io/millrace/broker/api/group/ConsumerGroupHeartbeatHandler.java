package io.millrace.broker.api.group;

import io.millrace.broker.api.RequestContext;
import io.millrace.broker.group.GroupCoordinator;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.ConsumerGroupHeartbeatRequest;
import io.millrace.protocol.message.ConsumerGroupHeartbeatResponse;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;

/**
 * ConsumerGroupHeartbeat 0 and 1. It is never held back, since a member's commits queue behind it on one connection.
 *
 * <p>Unlike Kafka: a member whose group is gone gets UNKNOWN_MEMBER_ID and joins again, where GROUP_ID_NOT_FOUND would
 * stop it for good.
 */
final class ConsumerGroupHeartbeatHandler
        extends GroupHandler<ConsumerGroupHeartbeatRequest, ConsumerGroupHeartbeatResponse> {
    @Inject
    ConsumerGroupHeartbeatHandler(GroupCoordinator coordinator) {
        super(ApiKey.CONSUMER_GROUP_HEARTBEAT, coordinator);
    }

    @Override
    public CompletableFuture<ConsumerGroupHeartbeatResponse> handle(
            ConsumerGroupHeartbeatRequest request, RequestContext context) {
        return run(
                request.groupId(),
                context,
                (groups, step) ->
                        groups.membership().consumerHeartbeat(request, context.version(), clientOf(context), step),
                refusal -> new ConsumerGroupHeartbeatResponse()
                        .errorCode(refusal.error().code())
                        .errorMessage(refusal.getMessage()));
    }
}
