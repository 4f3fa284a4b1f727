package io.millrace.broker.api.group;

import io.millrace.broker.api.RequestContext;
import io.millrace.broker.group.GroupCoordinator;
import io.millrace.broker.group.state.Offsets;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.OffsetFetchRequest;
import io.millrace.protocol.message.OffsetFetchRequest.OffsetFetchRequestGroup;
import io.millrace.protocol.message.OffsetFetchRequest.OffsetFetchRequestTopic;
import io.millrace.protocol.message.OffsetFetchRequest.OffsetFetchRequestTopics;
import io.millrace.protocol.message.OffsetFetchResponse;
import io.millrace.protocol.message.OffsetFetchResponse.OffsetFetchResponseGroup;
import io.millrace.protocol.message.OffsetFetchResponse.OffsetFetchResponsePartition;
import io.millrace.protocol.message.OffsetFetchResponse.OffsetFetchResponseTopic;
import io.millrace.protocol.message.OffsetFetchResponse.OffsetFetchResponseTopics;
import jakarta.inject.Inject;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** OffsetFetch 1 to 10. The versions that ask for one group are translated to those that ask for many. */
final class OffsetFetchHandler extends GroupHandler<OffsetFetchRequest, OffsetFetchResponse> {
    private static final int FIRST_VERSION_WITH_GROUP_ERROR = 2;
    private static final int FIRST_VERSION_WITH_MANY_GROUPS = 8;

    @Inject
    OffsetFetchHandler(GroupCoordinator coordinator) {
        super(ApiKey.OFFSET_FETCH, coordinator);
    }

    @Override
    public CompletableFuture<OffsetFetchResponse> handle(OffsetFetchRequest request, RequestContext context) {
        if (context.version() < FIRST_VERSION_WITH_MANY_GROUPS) {
            return fetch(asGroup(request), context).thenApply(group -> forOneGroup(group, request, context.version()));
        }
        Set<String> seen = new HashSet<>();
        return all(request.groups().stream()
                        .filter(group -> seen.add(group.groupId()))
                        .map(group -> fetch(group, context))
                        .toList())
                .thenApply(new OffsetFetchResponse()::groups);
    }

    private CompletableFuture<OffsetFetchResponseGroup> fetch(OffsetFetchRequestGroup group, RequestContext context) {
        String groupId = group.groupId();
        return run(
                groupId,
                context,
                (groups, step) -> new OffsetFetchResponseGroup()
                        .groupId(groupId)
                        .topics(groups.offsets().fetch(group, context.version())),
                refusal -> new OffsetFetchResponseGroup()
                        .groupId(groupId)
                        .errorCode(refusal.error().code()));
    }

    private static OffsetFetchRequestGroup asGroup(OffsetFetchRequest request) {
        List<OffsetFetchRequestTopic> topics = request.topics();
        return new OffsetFetchRequestGroup()
                .groupId(request.groupId())
                .topics(
                        topics == null
                                ? null
                                : topics.stream()
                                        .map(topic -> new OffsetFetchRequestTopics()
                                                .name(topic.name())
                                                .partitionIndexes(topic.partitionIndexes()))
                                        .toList());
    }

    private static OffsetFetchResponse forOneGroup(
            OffsetFetchResponseGroup group, OffsetFetchRequest request, short version) {
        if (group.errorCode() != ErrorCode.NONE.code() && version < FIRST_VERSION_WITH_GROUP_ERROR) {
            // With no error beside it, a missing partition would pass for one without a commit.
            return new OffsetFetchResponse()
                    .topics(Objects.requireNonNull(request.topics()).stream()
                            .map(topic -> refused(topic, group.errorCode()))
                            .toList());
        }
        return new OffsetFetchResponse()
                .errorCode(group.errorCode())
                .topics(group.topics().stream()
                        .map(OffsetFetchHandler::inOldForm)
                        .toList());
    }

    private static OffsetFetchResponseTopic refused(OffsetFetchRequestTopic topic, short errorCode) {
        return new OffsetFetchResponseTopic()
                .name(topic.name())
                .partitions(topic.partitionIndexes().stream()
                        .map(index -> new OffsetFetchResponsePartition()
                                .partitionIndex(index)
                                .committedOffset(Offsets.NO_COMMIT)
                                .errorCode(errorCode))
                        .toList());
    }

    private static OffsetFetchResponseTopic inOldForm(OffsetFetchResponseTopics topic) {
        return new OffsetFetchResponseTopic()
                .name(topic.name())
                .partitions(topic.partitions().stream()
                        .map(partition -> new OffsetFetchResponsePartition()
                                .partitionIndex(partition.partitionIndex())
                                .committedOffset(partition.committedOffset())
                                .committedLeaderEpoch(partition.committedLeaderEpoch())
                                .metadata(partition.metadata())
                                .errorCode(partition.errorCode()))
                        .toList());
    }
}
