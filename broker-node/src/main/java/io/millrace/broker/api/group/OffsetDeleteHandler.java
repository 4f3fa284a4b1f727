package io.millrace.broker.api.group;

import io.millrace.broker.api.RequestContext;
import io.millrace.broker.group.GroupCoordinator;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.OffsetDeleteRequest;
import io.millrace.protocol.message.OffsetDeleteResponse;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;

/** OffsetDelete 0. It answers once the deletion is as durable as a record. */
final class OffsetDeleteHandler extends GroupHandler<OffsetDeleteRequest, OffsetDeleteResponse> {
    @Inject
    OffsetDeleteHandler(GroupCoordinator coordinator) {
        super(ApiKey.OFFSET_DELETE, coordinator);
    }

    @Override
    public CompletableFuture<OffsetDeleteResponse> handle(OffsetDeleteRequest request, RequestContext context) {
        return write(
                request.groupId(),
                context,
                (groups, step, reply) -> step.answer(reply, groups.offsets().delete(request, step)),
                refusal -> new OffsetDeleteResponse().errorCode(refusal.error().code()));
    }
}
