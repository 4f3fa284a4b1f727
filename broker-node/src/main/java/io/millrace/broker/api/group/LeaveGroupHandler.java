package io.millrace.broker.api.group;

import io.millrace.broker.api.RequestContext;
import io.millrace.broker.group.GroupCoordinator;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.LeaveGroupRequest;
import io.millrace.protocol.message.LeaveGroupRequest.MemberIdentity;
import io.millrace.protocol.message.LeaveGroupResponse;
import io.millrace.protocol.message.LeaveGroupResponse.MemberResponse;
import jakarta.inject.Inject;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** LeaveGroup 0 to 5. */
final class LeaveGroupHandler extends GroupHandler<LeaveGroupRequest, LeaveGroupResponse> {
    private static final int FIRST_VERSION_WITH_MANY_MEMBERS = 3;

    @Inject
    LeaveGroupHandler(GroupCoordinator coordinator) {
        super(ApiKey.LEAVE_GROUP, coordinator);
    }

    @Override
    public CompletableFuture<LeaveGroupResponse> handle(LeaveGroupRequest request, RequestContext context) {
        boolean hasMany = context.version() >= FIRST_VERSION_WITH_MANY_MEMBERS;
        List<MemberIdentity> leavers =
                hasMany ? request.members() : List.of(new MemberIdentity().memberId(request.memberId()));
        return run(
                request.groupId(),
                context,
                (groups, step) -> {
                    List<MemberResponse> outcomes = groups.membership().leave(request.groupId(), leavers, step);
                    return hasMany
                            ? new LeaveGroupResponse().members(outcomes)
                            : new LeaveGroupResponse().errorCode(outcomes.get(0).errorCode());
                },
                refusal -> new LeaveGroupResponse().errorCode(refusal.error().code()));
    }
}
