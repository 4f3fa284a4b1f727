package io.millrace.broker.api.group;

import io.millrace.broker.api.RequestContext;
import io.millrace.broker.api.admin.AuthorizedOperations;
import io.millrace.broker.group.GroupCoordinator;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.DescribeGroupsRequest;
import io.millrace.protocol.message.DescribeGroupsResponse;
import io.millrace.protocol.message.DescribeGroupsResponse.DescribedGroup;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;

/** DescribeGroups 0 to 6, for classic groups. */
final class DescribeGroupsHandler extends GroupHandler<DescribeGroupsRequest, DescribeGroupsResponse> {
    private static final int FIRST_VERSION_WITH_NOT_FOUND = 6;

    @Inject
    DescribeGroupsHandler(GroupCoordinator coordinator) {
        super(ApiKey.DESCRIBE_GROUPS, coordinator);
    }

    @Override
    public CompletableFuture<DescribeGroupsResponse> handle(DescribeGroupsRequest request, RequestContext context) {
        int operations = AuthorizedOperations.onGroup(request.includeAuthorizedOperations());
        return forEach(
                        request.groups(),
                        groupId -> run(
                                groupId,
                                context,
                                (groups, step) ->
                                        groups.descriptions().classic(groupId).authorizedOperations(operations),
                                refusal -> refused(refusal, context.version()).groupId(groupId)))
                .thenApply(new DescribeGroupsResponse()::groups);
    }

    private static DescribedGroup refused(ApiException refusal, short version) {
        boolean isMissing = refusal.error() == ErrorCode.GROUP_ID_NOT_FOUND;
        var described = new DescribedGroup().groupState(isMissing ? "Dead" : "");
        return isMissing && version < FIRST_VERSION_WITH_NOT_FOUND
                ? described
                : described.errorCode(refusal.error().code()).errorMessage(refusal.getMessage());
    }
}
