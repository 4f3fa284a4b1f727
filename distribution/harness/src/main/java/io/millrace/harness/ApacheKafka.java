package io.millrace.harness;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** Starts one Kafka node that is both broker and controller, on the JDK that runs this code. */
final class ApacheKafka extends Product {
    /** What Kafka's own start scripts pass. */
    private static final List<String> SHIPPED_JVM_OPTIONS = List.of(
            "-Xms1G",
            "-Xmx1G",
            "-server",
            "-XX:+UseG1GC",
            "-XX:MaxGCPauseMillis=20",
            "-XX:InitiatingHeapOccupancyPercent=35",
            "-XX:+ExplicitGCInvokesConcurrent",
            "-XX:MaxInlineLevel=15");

    private static final String CLUSTER_ID = "bWlsbHJhY2UtaGFybmVzcw";

    private final Path libs;

    ApacheKafka(Path libs) {
        this.libs = libs;
    }

    @Override
    ProcessBuilder prepare(BrokerSpec spec) throws IOException {
        Path logDir = spec.dataDir().resolve("log");
        Path config = Files.createDirectories(spec.dataDir()).resolve("server.properties");
        try (OutputStream out = Files.newOutputStream(config)) {
            settings(spec, logDir).store(out, null);
        }
        if (!Files.exists(logDir.resolve("meta.properties"))) {
            format(config);
        }
        List<String> jvmOptions = new ArrayList<>(SHIPPED_JVM_OPTIONS);
        jvmOptions.addAll(spec.jvmOptions());
        return java(jvmOptions, "kafka.Kafka", config.toString());
    }

    private static Properties settings(BrokerSpec spec, Path logDir) {
        String controller = Loopback.address(Loopback.freePortOtherThan(spec.port()));
        Properties settings = new Properties();
        settings.put("process.roles", "broker,controller");
        settings.put("node.id", "1");
        settings.put("log.dirs", logDir.toString());
        settings.put(
                "listeners", "PLAINTEXT://%s,CONTROLLER://%s".formatted(Loopback.address(spec.port()), controller));
        settings.put("controller.listener.names", "CONTROLLER");
        settings.put("controller.quorum.voters", "1@" + controller);

        // The internal topics ask for three nodes unless told otherwise.
        settings.put("offsets.topic.replication.factor", "1");
        settings.put("transaction.state.log.replication.factor", "1");
        settings.put("transaction.state.log.min.isr", "1");
        settings.put("share.coordinator.state.topic.replication.factor", "1");
        settings.put("share.coordinator.state.topic.min.isr", "1");

        // The shipped fixed sizes stall on loopback; -1 lets the OS choose.
        settings.put("socket.send.buffer.bytes", "-1");
        settings.put("socket.receive.buffer.bytes", "-1");
        settings.put("replica.socket.receive.buffer.bytes", "-1");

        settings.putAll(spec.settings());
        return settings;
    }

    private void format(Path config) throws IOException {
        ChildProcess tool = new ChildProcess(java(
                List.of("-XX:TieredStopAtLevel=1"),
                "kafka.tools.StorageTool",
                "format",
                "--cluster-id=" + CLUSTER_ID,
                "--config=" + config));
        if (tool.awaitExit() != 0) {
            throw new IOException("Kafka could not format the folder of %s:%n%s".formatted(config, tool.output()));
        }
    }

    private ProcessBuilder java(List<String> jvmOptions, String... mainAndArguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-cp", libs.resolve("*").toString(), "-Dorg.slf4j.simpleLogger.defaultLogLevel=error"));
        command.addAll(jvmOptions);
        command.addAll(List.of(mainAndArguments));
        return new ProcessBuilder(command);
    }

    @Override
    public String toString() {
        return "Kafka";
    }
}
