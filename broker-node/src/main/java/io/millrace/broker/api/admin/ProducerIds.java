package io.millrace.broker.api.admin;

import io.millrace.broker.cluster.ControllerClient;
import io.millrace.protocol.message.ReserveProducerIdsRequest;
import io.millrace.protocol.message.ReserveProducerIdsResponse;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;

/** Hands out producer ids from a block, and asks for one block at a time. Guarded by its monitor. */
final class ProducerIds {
    private final ControllerClient controller;
    private CompletableFuture<Void> refill = CompletableFuture.completedFuture(null);
    private long nextId;
    private long endId;

    @Inject
    ProducerIds(ControllerClient controller) {
        this.controller = controller;
    }

    /** An id that no producer of this cluster has had. Fails if a block is needed and the controller gives none. */
    synchronized CompletableFuture<Long> next() {
        if (nextId < endId) {
            return CompletableFuture.completedFuture(nextId++);
        }
        if (refill.isDone()) {
            refill = controller.call(new ReserveProducerIdsRequest()).thenAccept(this::useBlock);
        }
        return refill.thenCompose(refilled -> next());
    }

    private synchronized void useBlock(ReserveProducerIdsResponse block) {
        nextId = block.firstId();
        endId = block.firstId() + block.count();
    }
}
