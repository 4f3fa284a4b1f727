package io.millrace.broker.coordinator;

import io.millrace.broker.runtime.Worker;
import io.millrace.core.OneLine;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Loads shards on a worker of its own. A shard whose log cannot be read serves nothing, and is tried again. */
final class ShardLoader<S extends StateMachine<R>, R> implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ShardLoader.class);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

    private final Worker worker;
    private final Supplier<S> emptyState;

    ShardLoader(Worker worker, Supplier<S> emptyState) {
        this.worker = worker;
        this.emptyState = emptyState;
    }

    /** A shard with an empty log serves as soon as this returns, so that its first client is not told to retry. */
    void load(Shard<S, R> shard, String name) {
        if (shard.log().isEmpty()) {
            shard.onLoaded(emptyState.get());
        } else {
            worker.execute(() -> attempt(shard, name, FIRST_PAUSE));
        }
    }

    private void attempt(Shard<S, R> shard, String name, Duration pause) {
        if (shard.isUnloaded()) {
            return;
        }
        if (!shard.log().isAllCommitted()) {
            worker.schedule(FIRST_PAUSE, () -> attempt(shard, name, pause));
            return;
        }
        try {
            S state = emptyState.get();
            shard.log().replayInto(state, shard::isUnloaded);
            shard.onLoaded(state);
        } catch (IOException | RuntimeException e) {
            String reason = "Cannot load %s: %s".formatted(name, OneLine.describe(e));
            LOG.error("{} Its clients are refused until it can be read. Restore the log from a copy.", reason);
            shard.onLoadFailed(reason);
            Duration longer = Collections.min(List.of(pause.multipliedBy(4), LONGEST_PAUSE));
            worker.schedule(pause, () -> attempt(shard, name, longer));
        }
    }

    @Override
    public void close() {
        worker.close();
    }
}
