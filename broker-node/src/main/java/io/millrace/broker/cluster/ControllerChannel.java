package io.millrace.broker.cluster;

import io.millrace.protocol.message.Request;
import io.millrace.protocol.message.Response;
import java.util.concurrent.CompletableFuture;

/** The way to the controller, on this node or another. Thread-safe, and never blocks. */
public interface ControllerChannel {
    /** @param revision a view that has reached it shows all that the response speaks of */
    record Answer<R extends Response>(R response, long revision) {}

    /**
     * @param request not to be changed afterwards
     * @return fails with an {@code ApiException} if the request as a whole was not carried out, or not for certain
     */
    <R extends Response> CompletableFuture<Answer<R>> send(Request<R> request);
}
