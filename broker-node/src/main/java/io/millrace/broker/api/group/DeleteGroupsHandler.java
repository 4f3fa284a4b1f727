package io.millrace.broker.api.group;

import io.millrace.broker.api.RequestContext;
import io.millrace.broker.group.GroupCoordinator;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.DeleteGroupsRequest;
import io.millrace.protocol.message.DeleteGroupsResponse;
import io.millrace.protocol.message.DeleteGroupsResponse.DeletableGroupResult;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;

/** DeleteGroups 0 to 3. It answers once the deletion is as durable as a record. */
final class DeleteGroupsHandler extends GroupHandler<DeleteGroupsRequest, DeleteGroupsResponse> {
    @Inject
    DeleteGroupsHandler(GroupCoordinator coordinator) {
        super(ApiKey.DELETE_GROUPS, coordinator);
    }

    @Override
    public CompletableFuture<DeleteGroupsResponse> handle(DeleteGroupsRequest request, RequestContext context) {
        return forEach(request.groupsNames(), groupId -> delete(groupId, context))
                .thenApply(new DeleteGroupsResponse()::results);
    }

    private CompletableFuture<DeletableGroupResult> delete(String groupId, RequestContext context) {
        var result = new DeletableGroupResult().groupId(groupId);
        return write(
                groupId,
                context,
                (groups, step, reply) -> {
                    groups.delete(groupId, step);
                    step.answer(reply, result);
                },
                refusal -> result.errorCode(refusal.error().code()).errorMessage(refusal.getMessage()));
    }
}
