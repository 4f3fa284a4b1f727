package io.millrace.core.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.core.StartupException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LifecycleTest {
    private final List<String> calls = new ArrayList<>();
    private final Map<String, Exception> failures = new HashMap<>();
    private final List<Service> services = List.of(service("a"), service("b"), service("c"));

    @Test
    void startsInOrderAndStopsOnceInReverse() {
        Lifecycle lifecycle = Lifecycle.start(services);
        lifecycle.close();
        lifecycle.close();

        assertThat(calls).containsExactly("start a", "start b", "start c", "stop c", "stop b", "stop a");
    }

    @Test
    void aFailedStartStopsWhatStartedAndIsNotHiddenByAFailedStop() {
        failures.put("start c", new AccessDeniedException("/data"));
        failures.put("stop b", new IOException("b failed"));

        assertThatThrownBy(() -> Lifecycle.start(services))
                .isInstanceOf(StartupException.class)
                .hasMessage("Cannot start: /data: Permission denied")
                .satisfies(failure -> assertThat(failure.getSuppressed()).hasSize(1));
        assertThat(calls).containsExactly("start a", "start b", "start c", "stop b", "stop a");
    }

    @Test
    void aServicesOwnMessageReachesTheUserUnchanged() {
        failures.put("start b", new StartupException("Port 9092 is in use."));

        assertThatThrownBy(() -> Lifecycle.start(services)).isSameAs(failures.get("start b"));
        assertThat(calls).containsExactly("start a", "start b", "stop a");
    }

    @Test
    void attemptsEveryStopAndReportsAllFailures() {
        failures.put("stop c", new IOException("c failed"));
        failures.put("stop b", new IllegalStateException("b failed"));
        Lifecycle lifecycle = Lifecycle.start(services);

        assertThatThrownBy(lifecycle::close)
                .isInstanceOf(ShutdownException.class)
                .hasMessage("The stop was not clean: c failed")
                .hasSuppressedException(failures.get("stop b"));
        assertThat(calls).endsWith("stop c", "stop b", "stop a");
    }

    private Service service(String name) {
        return new Service() {
            @Override
            public void start() throws Exception {
                call("start " + name);
            }

            @Override
            public void stop() throws Exception {
                call("stop " + name);
            }
        };
    }

    private void call(String call) throws Exception {
        calls.add(call);
        if (failures.containsKey(call)) {
            throw failures.get(call);
        }
    }
}
