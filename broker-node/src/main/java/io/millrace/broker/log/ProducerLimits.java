package io.millrace.broker.log;

import io.millrace.broker.runtime.Chore;
import io.millrace.broker.runtime.Worker;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Bounds what the logs remember of producers, by age and by number, on the checkpoint worker. */
final class ProducerLimits {
    private static final Logger LOG = LoggerFactory.getLogger(ProducerLimits.class);

    private final StorageSettings settings;
    private final Supplier<List<Log>> logs;
    private final Runnable checkpoint;
    private final Chore count;
    private volatile long countedAtSequence;

    ProducerLimits(StorageSettings settings, Supplier<List<Log>> logs, Worker worker, Runnable checkpoint) {
        this.settings = settings;
        this.logs = logs;
        this.checkpoint = checkpoint;
        this.count = new Chore(worker, () -> {
            forgetExcess();
            return true;
        });
    }

    /** Each journal entry adds at most one producer. Safe on any thread. */
    void onCommit(long sequence) {
        if (sequence - countedAtSequence >= settings.maxProducers() / 4) {
            countedAtSequence = sequence;
            count.request();
        }
    }

    void forgetExpired(long nowMillis) {
        forgetIdleSince(nowMillis - settings.producerExpiry().toMillis());
    }

    private void forgetExcess() {
        if (logs.get().stream().mapToLong(Log::producerCount).sum() <= settings.maxProducers()) {
            return;
        }
        long[] lastSeen = logs.get().stream()
                .flatMapToLong(log -> Arrays.stream(log.lastSeenOfProducers()))
                .sorted()
                .toArray();
        int forgotten = (int) (lastSeen.length - settings.maxProducers() / 2);
        if (forgotten > 0) {
            forgetIdleSince(lastSeen[forgotten - 1] + 1);
            checkpoint.run(); // Or a replay would bring them all back.
            LOG.warn(
                    "The partitions remembered over {} producers, so the longest idle were forgotten, and a retry of"
                            + " theirs would be stored twice. Reuse producers, or give the JVM a larger heap.",
                    settings.maxProducers());
        }
    }

    private void forgetIdleSince(long cutoffMillis) {
        logs.get().forEach(log -> log.forgetProducersIdleSince(cutoffMillis));
    }
}
