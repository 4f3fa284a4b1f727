package io.millrace.broker.controller.decision;

import io.millrace.broker.cluster.KeyLayout;
import io.millrace.broker.cluster.PartitionState;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import io.millrace.spi.metadata.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Gathers the steps of one decision. */
final class Plan {
    private final List<List<Write>> steps = new ArrayList<>();

    void atomically(Write... writes) {
        steps.add(List.of(writes));
    }

    /** Partition keys count for nothing until a later step writes the topic's key. */
    void addPartitions(UUID topicId, int firstIndex, List<List<Integer>> replicas) {
        for (int i = 0; i < replicas.size(); i++) {
            atomically(KeyLayout.putPartition(topicId, firstIndex + i, PartitionState.initial(replicas.get(i))));
        }
    }

    <R> Decision<R> answer(R response) {
        return new Decision<>(steps, response);
    }

    <R> Decision<R> answer(R response, boolean validateOnly) {
        return validateOnly ? new Decision<>(List.of(), response) : answer(response);
    }

    /**
     * Decides the items of a request one by one, so that a refusal spares the others. Items about the same subject are
     * all refused.
     *
     * @param decide throws an {@link ApiException} to refuse, before it adds any step
     */
    static <I, R> List<R> forEachItem(
            List<I> items, Function<I, String> subject, Function<I, R> decide, BiFunction<I, ApiException, R> refuse) {
        Map<String, Boolean> isRepeated = new HashMap<>();
        items.forEach(item -> isRepeated.merge(subject.apply(item), false, (earlier, again) -> true));
        List<R> results = new ArrayList<>();
        for (I item : items) {
            try {
                if (isRepeated.getOrDefault(subject.apply(item), false)) {
                    throw new ApiException(ErrorCode.INVALID_REQUEST, "The request names this twice. Name it once.");
                }
                results.add(decide.apply(item));
            } catch (ApiException refusal) {
                results.add(refuse.apply(item, refusal));
            }
        }
        return results;
    }
}
