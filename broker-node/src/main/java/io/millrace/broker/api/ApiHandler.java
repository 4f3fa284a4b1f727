package io.millrace.broker.api;

import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.Request;
import io.millrace.protocol.message.Response;
import java.util.concurrent.CompletableFuture;

/** Serves one API. Called on any event loop, so it is thread-safe and never blocks. */
public interface ApiHandler<Q extends Request<R>, R extends Response> {
    ApiKey apiKey();

    default short lowestVersion() {
        return apiKey().lowestVersion();
    }

    default short highestVersion() {
        return apiKey().highestVersion();
    }

    /** Whether the client waits for the response. If not, it is dropped. */
    default boolean isAnswered(Q request) {
        return true;
    }

    /**
     * @param request its record batches are valid only during this call
     * @return the response, completed on any thread. Errors that a client can act on belong in it: throwing or
     *     completing exceptionally closes the connection.
     */
    CompletableFuture<R> handle(Q request, RequestContext context);
}
