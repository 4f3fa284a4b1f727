package io.millrace.broker.api.group;

import io.millrace.broker.api.RequestContext;
import io.millrace.broker.api.admin.AuthorizedOperations;
import io.millrace.broker.group.GroupCoordinator;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.ConsumerGroupDescribeRequest;
import io.millrace.protocol.message.ConsumerGroupDescribeResponse;
import io.millrace.protocol.message.ConsumerGroupDescribeResponse.DescribedGroup;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;

/** ConsumerGroupDescribe 0 and 1. A classic group is not found, which sends admin clients on to DescribeGroups. */
final class ConsumerGroupDescribeHandler
        extends GroupHandler<ConsumerGroupDescribeRequest, ConsumerGroupDescribeResponse> {
    @Inject
    ConsumerGroupDescribeHandler(GroupCoordinator coordinator) {
        super(ApiKey.CONSUMER_GROUP_DESCRIBE, coordinator);
    }

    @Override
    public CompletableFuture<ConsumerGroupDescribeResponse> handle(
            ConsumerGroupDescribeRequest request, RequestContext context) {
        int operations = AuthorizedOperations.onGroup(request.includeAuthorizedOperations());
        return forEach(
                        request.groupIds(),
                        groupId -> run(
                                groupId,
                                context,
                                (groups, step) ->
                                        groups.descriptions().consumer(groupId).authorizedOperations(operations),
                                refusal -> new DescribedGroup()
                                        .groupId(groupId)
                                        .errorCode(refusal.error().code())
                                        .errorMessage(refusal.getMessage())))
                .thenApply(new ConsumerGroupDescribeResponse()::groups);
    }
}
