package io.millrace.broker.coordinator;

import io.millrace.protocol.ApiException;
import java.util.function.BiFunction;

/**
 * Work on a shard's state, under its lock.
 *
 * @param <T> the response
 */
@FunctionalInterface
public interface Operation<S, R, T> {
    /**
     * Answers through the step, or keeps the reply for a later step to answer.
     *
     * @throws ApiException to refuse the request, which undoes what it wrote
     */
    void run(S state, Step<R> step, Reply<T> reply);

    /** An operation that answers with what a function returns. */
    static <S, R, T> Operation<S, R, T> answering(BiFunction<S, Step<R>, T> function) {
        return (state, step, reply) -> step.answer(reply, function.apply(state, step));
    }
}
