package io.millrace.broker.api.group;

import io.millrace.broker.api.RequestContext;
import io.millrace.broker.group.GroupCoordinator;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.HeartbeatRequest;
import io.millrace.protocol.message.HeartbeatResponse;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;

/** Heartbeat 0 to 4. While the shard loads it answers that all is well, since clients expect no other answer then. */
final class HeartbeatHandler extends GroupHandler<HeartbeatRequest, HeartbeatResponse> {
    @Inject
    HeartbeatHandler(GroupCoordinator coordinator) {
        super(ApiKey.HEARTBEAT, coordinator);
    }

    @Override
    public CompletableFuture<HeartbeatResponse> handle(HeartbeatRequest request, RequestContext context) {
        return run(
                request.groupId(),
                context,
                (groups, step) -> groups.membership().heartbeat(request, step),
                refusal -> refusal.error() == ErrorCode.COORDINATOR_LOAD_IN_PROGRESS
                        ? new HeartbeatResponse()
                        : new HeartbeatResponse().errorCode(refusal.error().code()));
    }
}
