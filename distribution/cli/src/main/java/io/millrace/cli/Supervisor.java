package io.millrace.cli;

import io.millrace.core.OneLine;
import io.millrace.core.lifecycle.ShutdownException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Watches over a running node from the main thread, and stops it when asked to or when it fails. */
record Supervisor(CompletableFuture<Void> failure, Runnable stop, Consumer<String> complaints) {
    private static final Logger LOG = LoggerFactory.getLogger(Supervisor.class);

    /** Returns the exit code. */
    int awaitEnd(CompletableFuture<Void> stopRequest) {
        CompletableFuture.anyOf(failure, stopRequest)
                .exceptionally(reportedBelow -> null)
                .join();
        // Reported first, since a stop on a failing disk may hang.
        boolean failedWhileServing = reportFailure();
        LOG.info("Stopping");
        boolean stopped = tryStop();
        if (failedWhileServing || reportFailure() || !stopped) {
            return ExitCode.OUT_OF_SERVICE;
        }
        LOG.info("Stopped cleanly");
        return ExitCode.OK;
    }

    private boolean reportFailure() {
        try {
            failure.getNow(null);
            return false;
        } catch (CompletionException e) {
            LOG.debug("The node failed", e);
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            complaints.accept(Objects.requireNonNullElse(cause.getMessage(), OneLine.describe(cause)));
            return true;
        }
    }

    private boolean tryStop() {
        try {
            stop.run();
            return true;
        } catch (ShutdownException e) {
            LOG.debug("The stop failed", e);
            complaints.accept(String.valueOf(e.getMessage()));
            return false;
        }
    }
}
