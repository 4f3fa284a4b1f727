package io.millrace.broker.runtime;

import java.util.concurrent.CompletableFuture;

/** Takes the node out of service, when going on could lose data. The first cause stands. */
public final class Outage {
    private final CompletableFuture<Void> failure = new CompletableFuture<>();

    public void declare(String message, Throwable cause) {
        failure.completeExceptionally(new IllegalStateException(message, cause));
    }

    public boolean isDeclared() {
        return failure.isDone();
    }

    /** Completes exceptionally, on the thread that met the fault. */
    public CompletableFuture<Void> failure() {
        return failure.copy();
    }
}
