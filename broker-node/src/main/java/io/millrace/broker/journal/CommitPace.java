package io.millrace.broker.journal;

/**
 * Decides where a commit runs. On a quick disk, handing it to another thread costs more than the sync; on a slow one,
 * it must not hold up an event loop. Guarded by the journal's lock.
 */
final class CommitPace {
    static final long MAX_IN_PLACE_NANOS = 1_000_000;

    private static final int AVERAGED_COMMITS = 16;

    // The disk counts as slow until it has shown otherwise.
    private long averageNanos = MAX_IN_PLACE_NANOS;

    void onCommit(long tookNanos) {
        averageNanos += (tookNanos - averageNanos) / AVERAGED_COMMITS;
    }

    boolean isQuick() {
        return averageNanos < MAX_IN_PLACE_NANOS;
    }
}
