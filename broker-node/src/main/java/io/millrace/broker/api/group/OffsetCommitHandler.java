package io.millrace.broker.api.group;

import io.millrace.broker.api.RequestContext;
import io.millrace.broker.group.GroupCoordinator;
import io.millrace.broker.group.state.Offsets;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.OffsetCommitRequest;
import io.millrace.protocol.message.OffsetCommitResponse;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;

/** OffsetCommit 2 to 10. It answers once the commit is as durable as a record. */
final class OffsetCommitHandler extends GroupHandler<OffsetCommitRequest, OffsetCommitResponse> {
    @Inject
    OffsetCommitHandler(GroupCoordinator coordinator) {
        super(ApiKey.OFFSET_COMMIT, coordinator);
    }

    @Override
    public CompletableFuture<OffsetCommitResponse> handle(OffsetCommitRequest request, RequestContext context) {
        return write(
                request.groupId(),
                context,
                (groups, step, reply) -> step.answer(reply, groups.offsets().commit(request, context.version(), step)),
                refusal -> {
                    ErrorCode error = refusal.error() == ErrorCode.RECORD_LIST_TOO_LARGE
                            ? ErrorCode.INVALID_COMMIT_OFFSET_SIZE
                            : refusal.error();
                    return Offsets.answerEach(request, (topic, partition) -> error);
                });
    }
}
