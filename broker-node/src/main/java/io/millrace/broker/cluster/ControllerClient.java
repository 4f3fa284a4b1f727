package io.millrace.broker.cluster;

import io.millrace.protocol.ApiException;
import io.millrace.protocol.message.Request;
import io.millrace.protocol.message.Response;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * Asks the controller, and answers only once this node's view shows the result. So a topic is usable the moment its
 * creation is answered. Thread-safe, and never blocks.
 */
public final class ControllerClient {
    private final ControllerChannel channel;
    private final StoreFollower follower;

    public ControllerClient(ControllerChannel channel, StoreFollower follower) {
        this.channel = channel;
        this.follower = follower;
    }

    /** Fails as {@link ControllerChannel#send} does. */
    public <R extends Response> CompletableFuture<R> call(Request<R> request) {
        return channel.send(request)
                .thenCompose(answer -> follower.reach(answer.revision()).thenApply(reached -> answer.response()));
    }

    /** @param ifRefused makes the response to a request that failed as a whole */
    public <R extends Response> CompletableFuture<R> call(Request<R> request, Function<ApiException, R> ifRefused) {
        return Refusals.recover(call(request), ifRefused);
    }
}
