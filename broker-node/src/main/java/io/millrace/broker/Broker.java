package io.millrace.broker;

import com.google.inject.Key;
import io.millrace.broker.api.ApiHandler;
import io.millrace.broker.api.ApiTable;
import io.millrace.broker.api.admin.AdminApiModule;
import io.millrace.broker.api.group.GroupApiModule;
import io.millrace.broker.api.records.ColdReads;
import io.millrace.broker.api.records.RecordsApiModule;
import io.millrace.broker.network.Listener;
import io.millrace.broker.runtime.Clock;
import io.millrace.broker.runtime.Machine;
import io.millrace.broker.runtime.Outage;
import io.millrace.broker.runtime.ThreadWorkers;
import io.millrace.core.OneLine;
import io.millrace.core.StartupException;
import io.millrace.core.config.Settings;
import io.millrace.core.lifecycle.Bootstrap;
import io.millrace.core.lifecycle.Lifecycle;
import io.millrace.core.lifecycle.Service;
import io.millrace.core.plugin.Plugins;
import io.millrace.spi.Plugin;
import io.millrace.spi.disk.Disk;
import io.millrace.spi.metadata.MetadataStoreFactory;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.PooledByteBufAllocator;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** A running node. */
public final class Broker implements AutoCloseable {
    private final BrokerSettings settings;
    private final Machine machine;
    private final NodeCore core;
    private final Resource<Listener> listener;
    private final Resource<ColdReads> coldReads;
    private final Lifecycle lifecycle;

    /**
     * Returns once the node serves clients.
     *
     * @throws io.millrace.core.config.ConfigurationException with a line for each problem in the settings or plugins
     * @throws StartupException if it cannot start for another reason, given in one line
     */
    public static Broker start(Settings settings, Plugins plugins) {
        BrokerSettings read = BrokerSettings.read(settings, plugins);
        Optional<MetadataStoreFactory.Opener> store = plugins.select(settings, "metadata.store", Plugin::metadataStores)
                .map(factory -> factory.configure(settings.under("metadata." + factory.name())));
        settings.check();
        return new Broker(read, store.orElseThrow());
    }

    private Broker(BrokerSettings settings, MetadataStoreFactory.Opener store) {
        var outage = new Outage();
        // Netty's default allocator keeps making new chunks for the segments' buffers, which costs CPU and memory.
        ByteBufAllocator allocator = PooledByteBufAllocator.DEFAULT;
        this.settings = settings;
        machine = new Machine(Disk.local(), Clock.system(), new ThreadWorkers(outage), new Random(), outage);
        core = new NodeCore(settings, store, machine, allocator);
        listener = new Resource<>(() -> new Listener(settings.network(), allocator));
        coldReads = new Resource<>(() -> new ColdReads(machine.workers()));

        List<Service> services = new ArrayList<>();
        services.add(listener);
        services.addAll(core.services());
        services.add(coldReads);
        services.add(new Serving());
        lifecycle = Lifecycle.start(services);
    }

    /** The last service to start and the first to stop, so that no request meets a part that is not running. */
    private final class Serving implements Service {
        @Override
        public void start() throws InterruptedException {
            NodeCore.Parts node = core.assemble();
            int port = settings.advertisedPort() > 0
                    ? settings.advertisedPort()
                    : address().getPort();
            var joined = core.join(node.control(), settings.network().advertisedHostFor(address()), port);
            Set<ApiHandler<?, ?>> handlers = Bootstrap.injector(
                            new NodeModule(settings, machine.clock(), node, coldReads.get()),
                            new AdminApiModule(),
                            new RecordsApiModule(),
                            new GroupApiModule())
                    .getInstance(new Key<Set<ApiHandler<?, ?>>>() {});
            await(CompletableFuture.anyOf(joined, failure()));
            var apis = new ApiTable(handlers, node.control().view(), settings.nodeId());
            listener.get().serve(apis, node.logs().room(), machine.clock());
        }

        private static void await(CompletableFuture<?> step) throws InterruptedException {
            try {
                step.get();
            } catch (ExecutionException e) {
                throw new StartupException(OneLine.describe(e), e);
            }
        }

        @Override
        public void stop() {
            listener.get().close();
        }
    }

    /** Where the node listens, with the port that it really got. */
    public InetSocketAddress address() {
        return listener.get().address();
    }

    /** Completes exceptionally, with a one-line message, if the node must go out of service. Then close it. */
    public CompletableFuture<Void> failure() {
        return machine.outage().failure();
    }

    /** Stops the node, and returns when its port, threads and files are released. */
    @Override
    public void close() {
        lifecycle.close();
    }
}
