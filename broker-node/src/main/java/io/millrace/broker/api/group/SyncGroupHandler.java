package io.millrace.broker.api.group;

import io.millrace.broker.api.RequestContext;
import io.millrace.broker.group.GroupCoordinator;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.SyncGroupRequest;
import io.millrace.protocol.message.SyncGroupResponse;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;

/** SyncGroup 0 to 5. While the shard loads it says to join again, since the Java consumer gives up on that error. */
final class SyncGroupHandler extends GroupHandler<SyncGroupRequest, SyncGroupResponse> {
    @Inject
    SyncGroupHandler(GroupCoordinator coordinator) {
        super(ApiKey.SYNC_GROUP, coordinator);
    }

    @Override
    public CompletableFuture<SyncGroupResponse> handle(SyncGroupRequest request, RequestContext context) {
        return write(
                request.groupId(),
                context,
                (groups, step, reply) -> groups.membership().sync(request, step, reply),
                refusal -> new SyncGroupResponse()
                        .errorCode(
                                refusal.error() == ErrorCode.COORDINATOR_LOAD_IN_PROGRESS
                                        ? ErrorCode.REBALANCE_IN_PROGRESS.code()
                                        : refusal.error().code()));
    }
}
