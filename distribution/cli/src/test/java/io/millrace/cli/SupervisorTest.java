package io.millrace.cli;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.core.lifecycle.Lifecycle;
import io.millrace.core.lifecycle.Service;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class SupervisorTest {
    private final CompletableFuture<Void> failure = new CompletableFuture<>();
    private final List<String> events = new ArrayList<>();

    @Test
    void aRequestedStopIsASuccess() {
        assertThat(supervise(() -> events.add("stop"), completedFuture(null))).isEqualTo(ExitCode.OK);
        assertThat(events).containsExactly("stop");
    }

    @Test
    void aFailureIsToldOnceBeforeTheNodeIsStopped() {
        failSync();

        assertThat(supervise(() -> events.add("stop"), new CompletableFuture<>()))
                .isEqualTo(ExitCode.OUT_OF_SERVICE);
        assertThat(events).containsExactly("The journal cannot be synced.", "stop");
    }

    @Test
    void aFailureDuringTheStopIsNoSuccess() {
        assertThat(supervise(this::failSync, completedFuture(null))).isEqualTo(ExitCode.OUT_OF_SERVICE);
        assertThat(events).containsExactly("The journal cannot be synced.");
    }

    @Test
    void aStopThatThrowsIsNoSuccess() {
        Lifecycle lifecycle = Lifecycle.start(List.of(new Service() {
            @Override
            public void start() {}

            @Override
            public void stop() throws IOException {
                throw new IOException("No space left on device");
            }
        }));

        assertThat(supervise(lifecycle::close, completedFuture(null))).isEqualTo(ExitCode.OUT_OF_SERVICE);
        assertThat(events).containsExactly("The stop was not clean: No space left on device");
    }

    private void failSync() {
        failure.completeExceptionally(new IllegalStateException("The journal cannot be synced."));
    }

    private int supervise(Runnable stop, CompletableFuture<Void> stopRequest) {
        return new Supervisor(failure.copy(), stop, events::add).awaitEnd(stopRequest);
    }
}
