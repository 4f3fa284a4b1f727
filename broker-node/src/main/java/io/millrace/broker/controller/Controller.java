package io.millrace.broker.controller;

import io.millrace.broker.cluster.ControllerChannel;
import io.millrace.broker.cluster.Refusals;
import io.millrace.broker.cluster.StoreFollower;
import io.millrace.broker.controller.decision.Decision;
import io.millrace.broker.controller.decision.Decisions;
import io.millrace.broker.controller.decision.TopicPolicy;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.message.Request;
import io.millrace.protocol.message.Response;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.random.RandomGenerator;

/**
 * Decides requests and commits the decisions, one at a time, so that each sees all before it. Its methods are
 * thread-safe, and the work runs on the metadata worker.
 */
final class Controller implements ControllerChannel {
    private final Tenure tenure;
    private final JobQueue jobs;
    private final StoreFollower follower;
    private final Executor worker;
    private final TopicPolicy policy;
    private final RandomGenerator random;

    Controller(
            Tenure tenure,
            JobQueue jobs,
            StoreFollower follower,
            Executor worker,
            TopicPolicy policy,
            RandomGenerator random) {
        this.tenure = tenure;
        this.jobs = jobs;
        this.follower = follower;
        this.worker = worker;
        this.policy = policy;
        this.random = random;
    }

    /** Makes this node the controller, and clears up after the last one. */
    CompletableFuture<Void> takeOver() {
        return jobs.submit(() -> tenure.seize().thenComposeAsync(elected -> sweep(), worker));
    }

    @Override
    public <R extends Response> CompletableFuture<Answer<R>> send(Request<R> request) {
        return jobs.submit(() -> tenure.confirm().thenComposeAsync(inOffice -> carryOut(request), worker));
    }

    private <R extends Response> CompletableFuture<Answer<R>> carryOut(Request<R> request) {
        Decision<R> decision = Decisions.decide(request, follower.state(), policy, random);
        return tenure.commit(decision.steps())
                .thenComposeAsync(committed -> answerAfterSweep(decision.response()), worker);
    }

    private <R extends Response> CompletableFuture<Answer<R>> answerAfterSweep(R response) {
        var answer = new Answer<>(response, follower.state().revision());
        return sweep().thenApply(swept -> answer);
    }

    /** Leftovers do no harm, so if the store refuses, they wait for the next job. */
    private CompletableFuture<Void> sweep() {
        return tenure.commit(Decisions.sweep(follower.state()))
                .exceptionallyCompose(failure -> Refusals.causeOf(failure) instanceof ApiException
                        ? CompletableFuture.completedFuture(null)
                        : CompletableFuture.failedFuture(failure));
    }
}
