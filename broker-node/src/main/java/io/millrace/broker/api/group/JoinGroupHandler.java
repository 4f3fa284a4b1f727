package io.millrace.broker.api.group;

import io.millrace.broker.api.RequestContext;
import io.millrace.broker.group.GroupCoordinator;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.JoinGroupRequest;
import io.millrace.protocol.message.JoinGroupResponse;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;

/** JoinGroup 0 to 9. Some librdkafka releases use Kerberos only if version 0 is advertised. */
final class JoinGroupHandler extends GroupHandler<JoinGroupRequest, JoinGroupResponse> {
    @Inject
    JoinGroupHandler(GroupCoordinator coordinator) {
        super(ApiKey.JOIN_GROUP, coordinator);
    }

    @Override
    public CompletableFuture<JoinGroupResponse> handle(JoinGroupRequest request, RequestContext context) {
        return write(
                request.groupId(),
                context,
                (groups, step, reply) ->
                        groups.membership().join(request, context.version(), clientOf(context), step, reply),
                refusal -> new JoinGroupResponse()
                        .errorCode(refusal.error().code())
                        .memberId(request.memberId()));
    }
}
