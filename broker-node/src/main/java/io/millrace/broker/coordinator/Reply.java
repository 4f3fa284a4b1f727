package io.millrace.broker.coordinator;

import io.millrace.protocol.ApiException;
import java.util.concurrent.CompletableFuture;

/** Stands for a request that awaits its response. A state machine may keep it, and answers it through a {@link Step}. */
public final class Reply<T> {
    private final CompletableFuture<T> response = new CompletableFuture<>();

    private boolean isAborted;

    /** Whether the operation that kept this reply was undone. Its request then counts for nothing, and is answered. */
    public boolean isAborted() {
        return isAborted;
    }

    void onAborted() {
        isAborted = true;
    }

    /** Fails with an {@link ApiException} if the request is refused. Not for state machines. */
    public CompletableFuture<T> response() {
        return response;
    }
}
