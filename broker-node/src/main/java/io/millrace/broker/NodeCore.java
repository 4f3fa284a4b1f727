package io.millrace.broker;

import io.millrace.broker.cleanup.Cleaner;
import io.millrace.broker.cleanup.compaction.Compactor;
import io.millrace.broker.cluster.ClusterChanges;
import io.millrace.broker.controller.ControlPlane;
import io.millrace.broker.coordinator.Host;
import io.millrace.broker.group.GroupCoordinator;
import io.millrace.broker.log.LogStore;
import io.millrace.broker.log.StoragePaths;
import io.millrace.broker.partition.PartitionTable;
import io.millrace.broker.runtime.Machine;
import io.millrace.broker.runtime.Worker;
import io.millrace.core.lifecycle.Service;
import io.millrace.spi.metadata.MetadataStore;
import io.millrace.spi.metadata.MetadataStoreFactory;
import io.millrace.spi.metadata.StoreContext;
import io.netty.buffer.ByteBufAllocator;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** All of a node but its network: the data folder, the logs, the metadata and the partitions. */
final class NodeCore {
    private static final int MAX_QUEUED_CONTROLLER_REQUESTS = 10_000;

    /** The parts that exist once the services have started. */
    record Parts(LogStore logs, PartitionTable partitions, ControlPlane control, GroupCoordinator groups) {}

    private final BrokerSettings settings;
    private final Machine machine;
    private final Resource<DataFolder> folder;
    private final Resource<LogStore> logs;
    private final Resource<Cleaner> cleaner;
    private final Resource<Worker> metadataWorker;
    private final Resource<MetadataStore> metadata;
    private final Resource<GroupCoordinator> groups;
    private @Nullable PartitionTable partitions;
    private @Nullable ClusterChanges changes;
    private @Nullable ControlPlane control;

    NodeCore(BrokerSettings settings, MetadataStoreFactory.Opener store, Machine machine, ByteBufAllocator allocator) {
        this.settings = settings;
        this.machine = machine;
        folder = new Resource<>(() -> DataFolder.open(machine.disk(), settings.dataFolder(), settings.nodeId()));
        logs = new Resource<>(() -> new LogStore(machine, settings.dataFolder(), settings.storage(), allocator));
        cleaner = new Resource<>(() -> new Cleaner(
                machine,
                partitions(),
                settings.cleanup(),
                new Compactor(machine, new StoragePaths(settings.dataFolder()).scratch(), Compactor.Budget.DEFAULT)));
        metadataWorker = new Resource<>(() -> machine.workers().create("metadata"));
        metadata = new Resource<>(() -> store.open(new StoreContext(
                settings.nodeId(), folder.get().metadataFolder(), machine.disk(), metadataWorker.get())));
        groups = new Resource<>(() -> new GroupCoordinator(settings.groups(), coordinatorHost()));
    }

    /** In the order of their start. */
    List<Service> services() {
        return List.of(folder, logs, cleaner, metadataWorker, metadata, groups);
    }

    private PartitionTable partitions() {
        if (partitions == null) {
            partitions = new PartitionTable(settings.nodeId(), logs.get());
        }
        return partitions;
    }

    private ClusterChanges changes() {
        if (changes == null) {
            changes = new ClusterChanges(metadataWorker.get());
        }
        return changes;
    }

    private ControlPlane control() {
        if (control == null) {
            control = new ControlPlane(
                    new ControlPlane.Settings(settings.nodeId(), settings.topics(), MAX_QUEUED_CONTROLLER_REQUESTS),
                    metadata.get(),
                    metadataWorker.get(),
                    partitions().andThen(cleaner.get()).andThen(changes()),
                    machine.outage(),
                    machine.random());
        }
        return control;
    }

    private Host coordinatorHost() {
        return new Host(
                machine,
                logs.get(),
                partitions(),
                control().view(),
                changes(),
                control().client());
    }

    Parts assemble() {
        return new Parts(logs.get(), partitions(), control(), groups.get());
    }

    /** Done when the node leads its partitions, in new leader epochs, and may serve clients. */
    CompletableFuture<Long> join(ControlPlane control, String host, int port) {
        return control.load(folder.get().clusterId()).thenCompose(clusterId -> {
            try {
                folder.get().join(clusterId);
            } catch (IOException e) {
                return CompletableFuture.failedFuture(e);
            }
            return control.register(host, port)
                    .thenCompose(epoch -> groups.get().start().thenApply(started -> epoch));
        });
    }
}
