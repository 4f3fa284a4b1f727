package io.millrace.broker.controller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.millrace.broker.cluster.ClusterListener;
import io.millrace.broker.cluster.ClusterView;
import io.millrace.broker.cluster.ControllerClient;
import io.millrace.broker.cluster.Topic;
import io.millrace.broker.cluster.TopicSettings;
import io.millrace.broker.controller.decision.TopicPolicy;
import io.millrace.broker.runtime.Outage;
import io.millrace.plugin.metadata.local.LocalMetadataPlugin;
import io.millrace.protocol.message.CreatePartitionsRequest;
import io.millrace.protocol.message.CreatePartitionsRequest.CreatePartitionsTopic;
import io.millrace.protocol.message.CreateTopicsRequest;
import io.millrace.protocol.message.CreateTopicsRequest.CreatableTopic;
import io.millrace.protocol.message.DeleteTopicsRequest;
import io.millrace.protocol.message.DeleteTopicsRequest.DeleteTopicState;
import io.millrace.protocol.message.RegisterNodeRequest;
import io.millrace.protocol.message.Request;
import io.millrace.protocol.message.Response;
import io.millrace.spi.metadata.Entry;
import io.millrace.spi.metadata.MetadataStore;
import io.millrace.spi.metadata.StoreContext;
import io.millrace.testkit.SimulatedDisk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A real control plane on the real local store, on a simulated disk and the test's own thread. */
public final class TestControlPlane implements ClusterListener {
    public static final int MAX_PARTITIONS = 12_000;
    public static final int MAX_QUEUED_REQUESTS = 8;
    public static final int DEFAULT_PARTITIONS = 2;

    final SimulatedDisk disk;
    final SteppedWorker worker;
    final RemoteStore store;
    final Outage outage = new Outage();
    final ControlPlane plane;
    final List<Topic> changes = new ArrayList<>();
    /** The deletions that the listener was told of. Each stays unconfirmed until the test completes it. */
    final Map<UUID, CompletableFuture<Void>> deletions = new LinkedHashMap<>();

    Consumer<Topic> onChange = topic -> {};
    Consumer<UUID> onDeletion = id -> {};

    private final MetadataStore sharedStore;

    private TestControlPlane(int nodeId, SimulatedDisk disk, SteppedWorker worker, MetadataStore sharedStore) {
        this.disk = disk;
        this.worker = worker;
        this.sharedStore = sharedStore;
        store = new RemoteStore(sharedStore);
        var policy = new TopicPolicy(
                DEFAULT_PARTITIONS, 1, TopicSettings.defaults(Map.of("segment.ms", "1000")), MAX_PARTITIONS);
        var settings = new ControlPlane.Settings(nodeId, policy, MAX_QUEUED_REQUESTS);
        plane = new ControlPlane(settings, store, worker, this, outage, new Random(disk.operationCount()));
    }

    /** Node 1, not yet loaded. */
    static TestControlPlane openedOn(SimulatedDisk disk) {
        var worker = new SteppedWorker();
        var context = new StoreContext(1, Path.of("/metadata"), disk, worker);
        try {
            return new TestControlPlane(
                    1,
                    disk,
                    worker,
                    new LocalMetadataPlugin()
                            .metadataStores()
                            .get(0)
                            .configure(null)
                            .open(context));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static TestControlPlane startedOn(SimulatedDisk disk) {
        return openedOn(disk).start();
    }

    TestControlPlane start() {
        await(plane.load(Optional.empty()));
        await(plane.register("registered", 9092));
        return this;
    }

    /** Starts another node on the same store, which takes over as the controller. */
    TestControlPlane startRival(int nodeId) {
        return new TestControlPlane(nodeId, disk, worker, sharedStore).start();
    }

    public TestControlPlane afterPowerCut() {
        disk.powerCut();
        return startedOn(disk);
    }

    public void addNode(int id) {
        call(new RegisterNodeRequest().nodeId(id).host("host-" + id).port(9000 + id));
    }

    /** Leaves room only for commits that delete. */
    public void fillDisk() {
        disk.setCapacity(disk.usedBytes());
    }

    public void freeDisk() {
        disk.setCapacity(Long.MAX_VALUE);
    }

    public ClusterView view() {
        return plane.view();
    }

    public ControllerClient client() {
        return plane.client();
    }

    public <R extends Response> R call(Request<R> request) {
        return await(client().call(request));
    }

    public <T> T await(CompletableFuture<T> future) {
        worker.runUntilIdle();
        assertThat(future).as("a call with no work left to do").isDone();
        return future.join();
    }

    Throwable failureOf(CompletableFuture<?> future) {
        worker.runUntilIdle();
        assertThat(future).isCompletedExceptionally();
        return catchThrowable(future::join).getCause();
    }

    public Topic create(String name, int partitions) {
        assertThat(call(creation(name, partitions)).topics().get(0).errorMessage())
                .isNull();
        return view().topic(name);
    }

    List<String> keys(String prefix) {
        worker.runUntilIdle();
        return await(store.read(prefix)).entries().stream().map(Entry::key).toList();
    }

    public static CreatableTopic topic(String name, int partitions, int replicationFactor) {
        return new CreatableTopic().name(name).numPartitions(partitions).replicationFactor((short) replicationFactor);
    }

    static CreateTopicsRequest creation(String name, int partitions) {
        return new CreateTopicsRequest().topics(List.of(topic(name, partitions, 1)));
    }

    static CreatePartitionsRequest growth(String name, int count) {
        return new CreatePartitionsRequest()
                .topics(List.of(
                        new CreatePartitionsTopic().name(name).count(count).assignments(null)));
    }

    static DeleteTopicsRequest deletion(String name) {
        return new DeleteTopicsRequest().topics(List.of(new DeleteTopicState().name(name)));
    }

    @Override
    public void topicChanged(Topic topic) {
        onChange.accept(topic);
        changes.add(topic);
    }

    @Override
    public CompletableFuture<Void> topicDeleted(UUID id) {
        onDeletion.accept(id);
        return deletions.computeIfAbsent(id, first -> new CompletableFuture<>());
    }
}
