package io.millrace.broker;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.inject.Key;
import io.millrace.broker.api.ApiHandler;
import io.millrace.broker.api.Peer;
import io.millrace.broker.api.RequestContext;
import io.millrace.broker.api.admin.AdminApiModule;
import io.millrace.broker.api.group.GroupApiModule;
import io.millrace.broker.api.records.ColdReads;
import io.millrace.broker.api.records.RecordsApiModule;
import io.millrace.broker.cluster.ClusterView;
import io.millrace.broker.log.LogStore;
import io.millrace.broker.partition.PartitionTable;
import io.millrace.broker.runtime.Machine;
import io.millrace.broker.runtime.SimulatedThreads;
import io.millrace.broker.runtime.Worker;
import io.millrace.core.config.Settings;
import io.millrace.core.config.SettingsBuilder;
import io.millrace.core.lifecycle.Bootstrap;
import io.millrace.core.lifecycle.Lifecycle;
import io.millrace.core.lifecycle.ShutdownException;
import io.millrace.core.plugin.Plugins;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.Request;
import io.millrace.protocol.message.Response;
import io.millrace.spi.Plugin;
import io.millrace.testkit.SimulatedDisk;
import io.netty.buffer.UnpooledByteBufAllocator;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** A whole node but its network, on a simulated machine. Its event loop is a worker like any other. */
public final class SimulatedNode {
    public static final Path FOLDER = Path.of("/data");

    public final SimulatedDisk disk;
    public SimulatedThreads threads;

    private final Random random;
    private final List<String> assignments;
    private final Map<ApiKey, ApiHandler<?, ?>> handlers = new HashMap<>();
    private Machine machine;
    private Lifecycle lifecycle;
    private NodeCore.Parts parts;
    private Peer peer;

    /** @param settings each as name=value */
    public SimulatedNode(long seed, String... settings) {
        disk = new SimulatedDisk(seed);
        random = new Random(seed);
        assignments = List.of(settings);
        start();
        threads.runUntilIdle();
    }

    /** Returns as soon as the node would serve clients. */
    public void start() {
        ClassLoader loader = getClass().getClassLoader();
        SettingsBuilder builder =
                Settings.builder(loader).set("data.dir", FOLDER.toString()).set("log.journal-size", "1 MiB");
        assignments.forEach(builder::assignment);
        Settings given = builder.build();
        Plugins plugins = Plugins.discover(loader);
        BrokerSettings settings = BrokerSettings.read(given, plugins);
        var store = plugins.select(given, "metadata.store", Plugin::metadataStores)
                .orElseThrow()
                .configure(given.under("metadata.local"));
        given.check();
        threads = new SimulatedThreads(random.nextLong());
        machine = threads.machineWith(disk);
        var core = new NodeCore(settings, store, machine, new UnpooledByteBufAllocator(false));
        lifecycle = Lifecycle.start(core.services());
        parts = core.assemble();
        Bootstrap.injector(
                        new NodeModule(settings, threads, parts, new ColdReads(threads)),
                        new AdminApiModule(),
                        new RecordsApiModule(),
                        new GroupApiModule())
                .getInstance(new Key<Set<ApiHandler<?, ?>>>() {})
                .forEach(handler -> handlers.put(handler.apiKey(), handler));
        Worker loop = threads.create("loop");
        peer = (Peer) Proxy.newProxyInstance(
                loader,
                new Class<?>[] {Peer.class},
                (proxy, method, arguments) -> method.getName().equals("loop") ? loop : "host");
        await(core.join(parts.control(), "host", 9092));
    }

    public void stop() {
        lifecycle.close();
    }

    /** Ends the process where it stands, and drops or tears what was not synced. */
    public void cutPower() {
        machine.outage().declare("The process is gone.", new IOException());
        disk.crashAfter(0);
        try {
            stop();
        } catch (ShutdownException expected) {
            // The disk is gone.
        }
        disk.powerCut();
    }

    public ClusterView view() {
        return parts.control().view();
    }

    public PartitionTable partitions() {
        return parts.partitions();
    }

    public LogStore logs() {
        return parts.logs();
    }

    @SuppressWarnings("unchecked") // A request's API key fixes the types.
    public <R extends Response> CompletableFuture<R> begin(Request<R> request, int version) {
        var handler = (ApiHandler<Request<R>, R>) handlers.get(request.apiKey());
        return handler.handle(request, new RequestContext((short) version, "client", peer));
    }

    public <R extends Response> R call(Request<R> request, int version) {
        return await(begin(request, version));
    }

    /** Runs no more tasks than the result needs, and lets no time pass. */
    public <T> T await(CompletableFuture<T> result) {
        while (!result.isDone()) {
            assertThat(threads.step()).as("something is left to run").isTrue();
        }
        return result.join();
    }

    public void passSeconds(int seconds) {
        for (int half = 0; half < 2 * seconds; half++) {
            threads.advance(Duration.ofMillis(500));
            threads.runUntilIdle();
        }
    }
}
