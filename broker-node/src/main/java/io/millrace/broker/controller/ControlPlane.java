package io.millrace.broker.controller;

import io.millrace.broker.cluster.ClusterListener;
import io.millrace.broker.cluster.ClusterView;
import io.millrace.broker.cluster.ControllerClient;
import io.millrace.broker.cluster.DeletionConfirmer;
import io.millrace.broker.cluster.Refusals;
import io.millrace.broker.cluster.StoreFollower;
import io.millrace.broker.controller.decision.TopicPolicy;
import io.millrace.broker.runtime.Outage;
import io.millrace.broker.runtime.Worker;
import io.millrace.core.StartupException;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.message.RegisterNodeRequest;
import io.millrace.spi.metadata.MetadataStore;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;

/**
 * One node's part in running the cluster: its view, its way to the controller, and the controller itself. Start it
 * with {@link #load} and then {@link #register}. It owns nothing that needs closing: to stop, close the store and then
 * the worker. Thread-safe, and never blocks.
 */
public final class ControlPlane {
    /** @param maxQueuedRequests how many may wait for the controller before more are refused */
    public record Settings(int nodeId, TopicPolicy topics, int maxQueuedRequests) {}

    private final int nodeId;
    private final MetadataStore store;
    private final StoreFollower follower;
    private final Controller controller;
    private final ControllerClient client;
    private final ClusterListener listener;

    /**
     * @param worker the metadata worker, which the store may share
     * @param outage declared if the store fails for good, holds what cannot be read, or the listener throws
     * @param random for the ids of topics and the cluster, so seeded differently on each start; used only on the worker
     */
    public ControlPlane(
            Settings settings,
            MetadataStore store,
            Worker worker,
            ClusterListener listener,
            Outage outage,
            RandomGenerator random) {
        this.nodeId = settings.nodeId();
        this.store = store;
        this.follower = new StoreFollower(worker, outage, settings.topics().defaultSettings());
        this.controller = new Controller(
                new Tenure(nodeId, store, follower, worker, random),
                new JobQueue(worker, settings.maxQueuedRequests()),
                follower,
                worker,
                settings.topics(),
                random);
        this.client = new ControllerClient(controller, follower);
        this.listener = new DeletionConfirmer(nodeId, listener, follower, controller, worker);
    }

    /** Empty until loaded. */
    public ClusterView view() {
        return follower.view();
    }

    public ControllerClient client() {
        return client;
    }

    /**
     * Tells the listener of all topics and tombstones, fills the view, and makes this node the controller. Partitions
     * are still in the leader epochs of the last run, and must take no writes before {@link #register} is done.
     *
     * @param knownClusterId the id that the data folder remembers. A store that is empty or has another id is refused
     *     before anything is written or the listener is called.
     * @return the cluster's id. Fails with a {@link StartupException} or an {@code IOException} whose message is fit to
     *     show, or with what the listener threw.
     */
    public CompletableFuture<String> load(Optional<String> knownClusterId) {
        return asStartStep(follower.start(store, knownClusterId, listener).thenCompose(loaded -> controller.takeOver()))
                .thenApply(elected -> view().clusterId());
    }

    /**
     * Publishes this node's address, and starts a new leader epoch on the partitions that it leads.
     *
     * @return the node's new epoch, once the listener and the view have all of that. Fails as {@link #load} does.
     */
    public CompletableFuture<Long> register(String advertisedHost, int advertisedPort) {
        var request =
                new RegisterNodeRequest().nodeId(nodeId).host(advertisedHost).port(advertisedPort);
        return asStartStep(client.call(request)).thenApply(response -> response.nodeEpoch());
    }

    private static <T> CompletableFuture<T> asStartStep(CompletableFuture<T> step) {
        return step.exceptionallyCompose(failure -> CompletableFuture.failedFuture(
                Refusals.causeOf(failure) instanceof ApiException refusal
                        ? new StartupException(String.valueOf(refusal.getMessage()), refusal)
                        : failure));
    }
}
