package io.millrace.broker.controller;

import static io.millrace.broker.cluster.Refusals.refusal;

import io.millrace.protocol.ErrorCode;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** Starts each job on the worker once the one before has finished, without ever blocking it. Thread-safe. */
final class JobQueue {
    private final Executor worker;
    private final int maxJobs;
    private final Semaphore places;
    private final AtomicReference<CompletableFuture<Void>> lastJob =
            new AtomicReference<>(CompletableFuture.completedFuture(null));

    JobQueue(Executor worker, int maxJobs) {
        this.worker = worker;
        this.maxJobs = maxJobs;
        this.places = new Semaphore(maxJobs);
    }

    /** Refuses at once if the queue is full. */
    <T> CompletableFuture<T> submit(Supplier<CompletableFuture<T>> job) {
        if (!places.tryAcquire()) {
            return CompletableFuture.failedFuture(refusal(
                    ErrorCode.THROTTLING_QUOTA_EXCEEDED,
                    "The controller has %d requests waiting, which is its limit. Try again shortly.",
                    maxJobs));
        }
        var finished = new CompletableFuture<Void>();
        return lastJob.getAndSet(finished)
                .thenComposeAsync(turn -> job.get(), worker)
                .whenComplete((result, failure) -> {
                    places.release();
                    finished.complete(null);
                });
    }
}
