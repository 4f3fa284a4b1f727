package io.millrace.broker.api.group;

import io.millrace.broker.api.ApiHandler;
import io.millrace.broker.api.RequestContext;
import io.millrace.broker.cluster.Refusals;
import io.millrace.broker.coordinator.Coordinator;
import io.millrace.broker.coordinator.Operation;
import io.millrace.broker.coordinator.Step;
import io.millrace.broker.group.GroupCoordinator;
import io.millrace.broker.group.state.Client;
import io.millrace.broker.group.state.GroupRecord;
import io.millrace.broker.group.state.Groups;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.Request;
import io.millrace.protocol.message.Response;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;

/** What the handlers of the group APIs share: the way to a group's shard, and the way back for a refusal. */
abstract class GroupHandler<Q extends Request<R>, R extends Response> implements ApiHandler<Q, R> {
    private final ApiKey apiKey;
    final Coordinator<Groups, GroupRecord> shards;

    GroupHandler(ApiKey apiKey, GroupCoordinator coordinator) {
        this.apiKey = apiKey;
        this.shards = coordinator.shards();
    }

    @Override
    public final ApiKey apiKey() {
        return apiKey;
    }

    /** See {@link Coordinator#run}. */
    final <T> CompletableFuture<T> run(
            String groupId,
            RequestContext context,
            BiFunction<Groups, Step<GroupRecord>, T> operation,
            Function<ApiException, T> ifRefused) {
        return Refusals.recover(shards.run(groupId, context.peer().loop(), Operation.answering(operation)), ifRefused);
    }

    /** See {@link Coordinator#write}. */
    final <T> CompletableFuture<T> write(
            String groupId,
            RequestContext context,
            Operation<Groups, GroupRecord, T> operation,
            Function<ApiException, T> ifRefused) {
        return Refusals.recover(shards.write(groupId, context.peer().loop(), operation), ifRefused);
    }

    /** Asks for each group once, however often a request names it. */
    static <T> CompletableFuture<List<T>> forEach(
            Collection<String> groupIds, Function<String, CompletableFuture<T>> ask) {
        return all(groupIds.stream().distinct().map(ask).toList());
    }

    static <T> CompletableFuture<List<T>> all(List<CompletableFuture<T>> parts) {
        return CompletableFuture.allOf(parts.toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> parts.stream().map(CompletableFuture::join).toList());
    }

    static Client clientOf(RequestContext context) {
        return new Client(context.clientId(), "/" + context.peer().clientHost()); // As Kafka spells it.
    }
}
