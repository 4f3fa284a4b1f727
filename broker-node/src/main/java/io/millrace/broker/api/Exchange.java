package io.millrace.broker.api;

import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.Response;
import java.util.concurrent.CompletableFuture;

/**
 * A request that has begun, and what its response needs.
 *
 * @param isAnswered false if the client expects no response
 */
public record Exchange(
        ApiKey api,
        short version,
        int correlationId,
        boolean isAnswered,
        CompletableFuture<? extends Response> response) {}
