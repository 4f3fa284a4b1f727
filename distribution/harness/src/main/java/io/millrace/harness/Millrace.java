package io.millrace.harness;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts an assembled distribution through its own launcher, on the JDK that runs this code. */
final class Millrace extends Product {
    private final Path launcher;

    Millrace(Path home) {
        launcher = home.resolve("bin/millrace");
    }

    @Override
    ProcessBuilder prepare(BrokerSpec spec) {
        List<String> command = new ArrayList<>(List.of(launcher.toString(), "start"));
        command.addAll(List.of("--port", Integer.toString(spec.port())));
        command.addAll(List.of("--data-dir", spec.dataDir().toString()));
        spec.settings().forEach((key, value) -> command.addAll(List.of("--set", key + "=" + value)));

        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("MILLRACE_OPTS", String.join(" ", spec.jvmOptions()));
        return builder;
    }

    @Override
    public String toString() {
        return "Millrace";
    }
}
