package io.millrace.core.lifecycle;

import io.millrace.core.OneLine;
import io.millrace.core.StartupException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Running services. Guarded by its own lock, so a second {@link #close} waits for the first. */
public final class Lifecycle implements AutoCloseable {
    private final Deque<Service> running = new ArrayDeque<>();

    private Lifecycle() {}

    /**
     * Starts services in order. If one fails, those before it are stopped.
     *
     * @throws StartupException for a checked or I/O exception; other failures are bugs, and pass unchanged
     */
    public static Lifecycle start(List<? extends Service> services) {
        Lifecycle lifecycle = new Lifecycle();
        try {
            services.forEach(lifecycle::startOne);
            return lifecycle;
        } catch (RuntimeException | Error e) {
            ShutdownException stopFailure = lifecycle.stopAll();
            if (stopFailure != null) {
                e.addSuppressed(stopFailure);
            }
            throw e;
        }
    }

    /**
     * Stops the services in reverse order. Closing again does nothing.
     *
     * @throws ShutdownException if any stop failed, after all were attempted
     */
    @Override
    public void close() {
        ShutdownException failure = stopAll();
        if (failure != null) {
            throw failure;
        }
    }

    private synchronized void startOne(Service service) {
        try {
            service.start();
        } catch (Exception e) {
            if (e instanceof RuntimeException unchecked && !(e instanceof UncheckedIOException)) {
                throw unchecked;
            }
            throw new StartupException("Cannot start: " + OneLine.describe(e), e);
        }
        running.push(service);
    }

    private synchronized @Nullable ShutdownException stopAll() {
        ShutdownException failure = null;
        while (!running.isEmpty()) {
            try {
                running.pop().stop();
            } catch (Exception | Error e) {
                if (failure == null) {
                    failure = new ShutdownException("The stop was not clean: " + OneLine.describe(e), e);
                } else {
                    failure.addSuppressed(e);
                }
            }
        }
        return failure;
    }
}
