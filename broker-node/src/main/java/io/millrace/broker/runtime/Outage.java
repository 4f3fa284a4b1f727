package io.millrace.broker.runtime;

import java.io.SyncFailedException;
import java.util.concurrent.CompletableFuture;

/** Takes the node out of service, when going on could lose data. The first cause stands. */
public final class Outage {
    private final CompletableFuture<Void> failure = new CompletableFuture<>();

    public void declare(String message, Throwable cause) {
        failure.completeExceptionally(new IllegalStateException(message, cause));
    }

    /** Nobody knows any more what the disk holds, and a later sync that succeeds would prove nothing. */
    public void onFailedSync(SyncFailedException failure) {
        declare(failure.getMessage() + ". Check the disk, then start the node again.", failure);
    }

    public boolean isDeclared() {
        return failure.isDone();
    }

    /** Completes exceptionally, on the thread that met the fault. */
    public CompletableFuture<Void> failure() {
        return failure.copy();
    }
}
