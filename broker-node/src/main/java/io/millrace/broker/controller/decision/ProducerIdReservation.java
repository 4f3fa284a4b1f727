package io.millrace.broker.controller.decision;

import io.millrace.broker.cluster.ClusterState;
import io.millrace.broker.cluster.KeyLayout;
import io.millrace.protocol.message.ReserveProducerIdsResponse;

/** Hands out the next block of producer ids. What a node leaves unused of its block is never given out again. */
final class ProducerIdReservation {
    private static final int BLOCK_SIZE = 1000;

    private ProducerIdReservation() {}

    static Decision<ReserveProducerIdsResponse> decide(ClusterState state) {
        var plan = new Plan();
        plan.atomically(KeyLayout.putNextProducerId(Math.addExact(state.nextProducerId(), BLOCK_SIZE)));
        return plan.answer(
                new ReserveProducerIdsResponse().firstId(state.nextProducerId()).count(BLOCK_SIZE));
    }
}
