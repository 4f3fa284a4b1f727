package io.millrace.broker.controller;

import static io.millrace.broker.cluster.Refusals.refusal;

import io.millrace.broker.cluster.KeyLayout;
import io.millrace.broker.cluster.Refusals;
import io.millrace.broker.cluster.StoreFollower;
import io.millrace.broker.controller.decision.RandomIds;
import io.millrace.broker.stored.ControllerValue;
import io.millrace.core.OneLine;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import io.millrace.spi.metadata.Condition;
import io.millrace.spi.metadata.Entry;
import io.millrace.spi.metadata.MetadataStore;
import io.millrace.spi.metadata.StoreException;
import io.millrace.spi.metadata.Transaction;
import io.millrace.spi.metadata.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.random.RandomGenerator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This node's right to write to the store. It is won by a compare-and-set on the controller key, and every write is
 * conditional on that key's revision, so a controller that was deposed can change nothing. Each call succeeds only
 * once the node's state shows its writes. Owned by the metadata worker, one call at a time.
 */
final class Tenure {
    private static final Logger LOG = LoggerFactory.getLogger(Tenure.class);
    private static final String NO_EFFECT = "Nothing was changed.";
    private static final long NEVER_ELECTED = -1;

    private final int nodeId;
    private final MetadataStore store;
    private final StoreFollower follower;
    private final Executor worker;
    private final RandomGenerator random;
    private long electedAtRevision = NEVER_ELECTED;
    /** A write of ours may still land, so the state is no ground for a decision. */
    private boolean inDoubt;

    private boolean storeWorks;

    Tenure(int nodeId, MetadataStore store, StoreFollower follower, Executor worker, RandomGenerator random) {
        this.nodeId = nodeId;
        this.store = store;
        this.follower = follower;
        this.worker = worker;
        this.random = random;
    }

    /** Deposes whoever is controller. The first election also gives the cluster its id. */
    CompletableFuture<Void> seize() {
        return readIncumbent().thenComposeAsync(this::succeed, worker);
    }

    /**
     * Succeeds if this node is the controller and its state is complete. Doubt is settled by a new election: a write
     * that has not landed by then never will.
     */
    CompletableFuture<Void> confirm() {
        if (inDoubt) {
            return readIncumbent()
                    .thenComposeAsync(incumbent -> isThisNode(incumbent) ? succeed(incumbent) : resign(), worker);
        }
        return follower.state().controllerRevision() == electedAtRevision
                ? CompletableFuture.completedFuture(null)
                : resign();
    }

    /** Commits steps in order, and stops at the first failure. */
    CompletableFuture<Void> commit(List<List<Write>> steps) {
        CompletableFuture<Void> done = CompletableFuture.completedFuture(null);
        String effect = NO_EFFECT;
        for (Transaction next : Transactions.pack(steps, new Condition(KeyLayout.CONTROLLER, electedAtRevision))) {
            String effectIfRefused = effect;
            done = done.thenCompose(ready -> explained(store.commit(next), effectIfRefused))
                    .thenComposeAsync(this::onCommitted, worker);
            effect = "Part of the request may have been carried out.";
        }
        return done;
    }

    private CompletableFuture<Void> onCommitted(long revision) {
        storeWorks = true;
        return follower.reach(revision);
    }

    private CompletableFuture<Optional<Entry>> readIncumbent() {
        return explained(store.read(KeyLayout.CONTROLLER), NO_EFFECT)
                .thenApply(found -> found.entries().stream()
                        .filter(entry -> entry.key().equals(KeyLayout.CONTROLLER))
                        .findAny());
    }

    private boolean isThisNode(Optional<Entry> incumbent) {
        return incumbent.isPresent()
                && KeyLayout.readController(incumbent.get().value()).nodeId() == nodeId;
    }

    private CompletableFuture<Void> succeed(Optional<Entry> incumbent) {
        long epoch = incumbent
                .map(entry -> KeyLayout.readController(entry.value()))
                .map(ControllerValue::epoch)
                .orElse(0L);
        List<Condition> conditions = new ArrayList<>();
        List<Write> writes = new ArrayList<>();
        conditions.add(new Condition(
                KeyLayout.CONTROLLER, incumbent.map(Entry::revision).orElse(Condition.ABSENT)));
        writes.add(KeyLayout.putController(nodeId, epoch + 1));
        if (follower.state().clusterId().isEmpty()) {
            conditions.add(Condition.absent(KeyLayout.CLUSTER));
            writes.add(KeyLayout.putCluster(RandomIds.clusterId(random)));
        }
        return explained(store.commit(new Transaction(conditions, writes)), NO_EFFECT)
                .thenComposeAsync(
                        revision -> {
                            electedAtRevision = revision;
                            inDoubt = false;
                            return follower.reach(revision);
                        },
                        worker);
    }

    private CompletableFuture<Void> resign() {
        inDoubt = false;
        electedAtRevision = NEVER_ELECTED;
        return CompletableFuture.failedFuture(notController());
    }

    /** Turns a store's failure into an answer for a client. */
    private <T> CompletableFuture<T> explained(CompletableFuture<T> call, String effectIfRefused) {
        return call.exceptionallyAsync(
                failure -> {
                    if (!(Refusals.causeOf(failure) instanceof StoreException cause)) {
                        throw new CompletionException(Refusals.causeOf(failure));
                    }
                    throw refusalFor(cause, effectIfRefused);
                },
                worker);
    }

    private ApiException refusalFor(StoreException failure, String effectIfRefused) {
        if (failure.kind() == StoreException.Kind.CONFLICT) {
            return notController();
        }
        String cause = OneLine.describe(failure);
        // Some APIs have no room for a message, so the operator is told too: once, however often clients retry.
        if (storeWorks) {
            LOG.warn("The controller cannot change the cluster's metadata. {}", cause);
            storeWorks = false;
        }
        if (failure.kind() == StoreException.Kind.NOT_APPLIED) {
            return refusal(ErrorCode.KAFKA_STORAGE_ERROR, "%s %s", cause, effectIfRefused);
        }
        inDoubt = true;
        return refusal(ErrorCode.REQUEST_TIMED_OUT, "%s The change may or may not have been made.", cause);
    }

    private ApiException notController() {
        return refusal(ErrorCode.NOT_CONTROLLER, "Node %d is not the controller. Try again.", nodeId);
    }
}
