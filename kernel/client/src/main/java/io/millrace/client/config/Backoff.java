package io.millrace.client.config;

import java.util.concurrent.ThreadLocalRandom;
import java.util.random.RandomGenerator;

/** Waits that double from a first one up to a cap, and vary by a fifth so that clients do not act in step. */
public record Backoff(long firstNanos, long maxNanos) {
    private static final double JITTER = 0.2;

    /** @param failures in a row so far, from 1 */
    public long nanosAfter(int failures, RandomGenerator random) {
        double doubled = Math.scalb((double) firstNanos, Math.max(0, failures - 1));
        return (long) (Math.min(doubled, (double) Math.max(firstNanos, maxNanos))
                * random.nextDouble(1 - JITTER, 1 + JITTER));
    }

    public long nanosAfter(int failures) {
        return nanosAfter(failures, ThreadLocalRandom.current());
    }
}
