package io.millrace.cli;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * What a command takes from its process.
 *
 * @param home the distribution's folder; empty when run from a bare class path
 * @param stopSignals takes an action to run when the process is asked to stop
 */
record Surroundings(Optional<Path> home, Map<String, String> variables, Consumer<Runnable> stopSignals) {
    static Surroundings ofThisProcess() {
        Optional<Path> home =
                Optional.ofNullable(System.getProperty("millrace.home")).map(Path::of);
        return new Surroundings(home, System.getenv(), StopSignals::onEach);
    }
}
