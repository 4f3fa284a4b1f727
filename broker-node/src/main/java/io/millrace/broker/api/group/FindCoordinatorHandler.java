package io.millrace.broker.api.group;

import io.millrace.broker.api.RequestContext;
import io.millrace.broker.api.admin.AdminSettings;
import io.millrace.broker.cluster.Node;
import io.millrace.broker.cluster.Refusals;
import io.millrace.broker.group.GroupCoordinator;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.FindCoordinatorRequest;
import io.millrace.protocol.message.FindCoordinatorResponse;
import io.millrace.protocol.message.FindCoordinatorResponse.Coordinator;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * FindCoordinator 0 to 6, for groups. Some librdkafka releases use lz4 only if version 0 is advertised.
 *
 * <p>Unlike Kafka: the first request waits until the groups' topic is made, instead of telling its client to retry.
 */
final class FindCoordinatorHandler extends GroupHandler<FindCoordinatorRequest, FindCoordinatorResponse> {
    private static final byte GROUP = 0;
    private static final int NONE = -1;
    private static final int FIRST_VERSION_WITH_MANY_KEYS = 4;

    private final AdminSettings settings;

    @Inject
    FindCoordinatorHandler(GroupCoordinator coordinator, AdminSettings settings) {
        super(ApiKey.FIND_COORDINATOR, coordinator);
        this.settings = settings;
    }

    @Override
    public CompletableFuture<FindCoordinatorResponse> handle(FindCoordinatorRequest request, RequestContext context) {
        if (request.keyType() != GROUP) {
            return CompletableFuture.completedFuture(
                    respond(request, context, key -> unavailable("This Millrace coordinates only consumer groups.")));
        }
        return Refusals.recover(
                shards.prepare().thenApply(ready -> respond(request, context, key -> locate(key, context))),
                refusal -> respond(request, context, key -> unavailable(refusal.getMessage())));
    }

    private Coordinator locate(String groupId, RequestContext context) {
        Node node = shards.locate(groupId);
        return node == null
                ? unavailable("No node leads the group's partition at present.")
                : new Coordinator()
                        .nodeId(node.id())
                        .host(settings.hostOf(node, context))
                        .port(node.port())
                        .errorMessage(null);
    }

    private static Coordinator unavailable(@Nullable String reason) {
        return new Coordinator()
                .errorCode(ErrorCode.COORDINATOR_NOT_AVAILABLE.code())
                .errorMessage(reason)
                .nodeId(NONE)
                .port(NONE);
    }

    private static FindCoordinatorResponse respond(
            FindCoordinatorRequest request, RequestContext context, Function<String, Coordinator> find) {
        if (context.version() >= FIRST_VERSION_WITH_MANY_KEYS) {
            return new FindCoordinatorResponse()
                    .coordinators(request.coordinatorKeys().stream()
                            .distinct()
                            .map(key -> find.apply(key).key(key))
                            .toList());
        }
        Coordinator found = find.apply(request.key());
        return new FindCoordinatorResponse()
                .errorCode(found.errorCode())
                .errorMessage(found.errorMessage())
                .nodeId(found.nodeId())
                .host(found.host())
                .port(found.port());
    }
}
