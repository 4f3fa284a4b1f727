package io.millrace.consumer.runtime;

import io.millrace.client.Client;

/** The growing wait between failed attempts at one thing. Owned by the I/O thread. */
public final class RetryTimer {
    private final Client client;
    private int failures;
    private long untilNanos;

    public RetryTimer(Client client) {
        this.client = client;
    }

    /** If not, a pass follows when it is. */
    public boolean isOver(long nowNanos) {
        return failures == 0 || client.io().isDue(untilNanos, nowNanos);
    }

    public void onFailure() {
        untilNanos = System.nanoTime() + client.settings().retryBackoff().nanosAfter(++failures);
    }

    public void onSuccess() {
        failures = 0;
    }
}
