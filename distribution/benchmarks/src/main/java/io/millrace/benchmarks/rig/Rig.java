package io.millrace.benchmarks.rig;

import io.millrace.benchmarks.rig.Setup.Server;
import io.millrace.harness.Broker;
import io.millrace.harness.BrokerSpec;
import io.millrace.harness.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Owns a run's brokers and its scratch folder. Guarded by its own monitor, as a shutdown hook may close it. */
public final class Rig implements AutoCloseable {
    /** Kafka keeps a deleted topic's files for a minute, deletes nothing in its first 30 s, and compacts after a pause of 15 s. */
    private static final Map<String, String> KAFKA_CLEANS_PROMPTLY = Map.of(
            "log.segment.delete.delay.ms", "100", "log.initial.task.delay.ms", "100", "log.cleaner.backoff.ms", "250");

    private record Shelf(Server server, Archive.Contents contents) {}

    private final Path scratch;
    private final Tuning tuning;
    private final Map<Server, Broker> longRunning = new EnumMap<>(Server.class);
    private final List<Broker> launched = new ArrayList<>();
    private final Map<Shelf, Archive> archives = new HashMap<>();
    private int rounds;

    public Rig(Path parentFolder, Tuning tuning) throws IOException {
        scratch = Files.createTempDirectory(Files.createDirectories(parentFolder), "run-");
        this.tuning = tuning;
    }

    /** Begins a round with nothing waiting to be written back and no garbage in the client. */
    public synchronized Round newRound(Setup setup, Duration length) throws IOException, InterruptedException {
        PageCache.writeBack(scratch);
        System.gc();
        return new Round(this, setup, length, "round-" + ++rounds);
    }

    /** What the long-running brokers have printed, to explain a failure. */
    public synchronized List<String> brokerOutputs() {
        return longRunning.values().stream()
                .map(broker -> "Output of %s:%n%s".formatted(broker, broker.output()))
                .toList();
    }

    /** Stops with SIGTERM, so that a profiler in a broker writes its results. */
    @Override
    public synchronized void close() {
        launched.forEach(Broker::stop);
        Folders.delete(scratch);
    }

    Path scratch() {
        return scratch;
    }

    /** Started on first use and left running, so that it stays warm. */
    synchronized Broker longRunningBroker(Server server) {
        return longRunning.computeIfAbsent(server, unused -> {
            BrokerSpec spec = spec(server, server.name());
            Broker broker = launch(server == Server.KAFKA ? spec.withSettings(KAFKA_CLEANS_PROMPTLY) : spec);
            broker.awaitFirstAnswer();
            System.err.printf("Started %s, process %d%n", broker, broker.pid());
            return broker;
        });
    }

    synchronized Archive archive(Server server, Archive.Contents contents) {
        String name = "archive-" + archives.size();
        return archives.computeIfAbsent(
                new Shelf(server, contents), shelf -> new Archive(longRunningBroker(server), name, contents));
    }

    synchronized Broker launch(BrokerSpec spec) {
        Broker broker = spec.launch();
        launched.add(broker);
        return broker;
    }

    BrokerSpec spec(Server server, String folderName) {
        Path folder = scratch.resolve(folderName);
        return switch (server) {
            case MILLRACE -> millrace(folder);
            case MILLRACE_OS -> millrace(folder).withSetting("log.sync", "os");
            case KAFKA -> Product.kafka().in(folder);
        };
    }

    private BrokerSpec millrace(Path folder) {
        return Product.millrace().in(folder).withSettings(tuning.settings()).withJvmOptions(tuning.jvmOptions());
    }
}
