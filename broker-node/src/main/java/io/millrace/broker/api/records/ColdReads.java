package io.millrace.broker.api.records;

import io.millrace.broker.log.segment.CorruptLogException;
import io.millrace.broker.runtime.Worker;
import io.millrace.broker.runtime.Workers;
import io.millrace.core.OneLine;
import io.millrace.protocol.ErrorCode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps reads that may wait for the disk off the event loops. A connection has at most one here. Thread-safe. */
public final class ColdReads implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ColdReads.class);
    private static final int READERS = 8;
    private static final int MAX_REMEMBERED_FAULTS = 1000;

    private final List<Worker> readers = new ArrayList<>();
    private final AtomicIntegerArray queued = new AtomicIntegerArray(READERS);
    private final Set<String> reportedFaults = ConcurrentHashMap.newKeySet();

    public ColdReads(Workers workers) {
        for (int index = 0; index < READERS; index++) {
            readers.add(workers.create("reader-" + index));
        }
    }

    <T> CompletableFuture<T> submit(Supplier<T> read) {
        int reader = leastBusy();
        queued.incrementAndGet(reader);
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return read.get();
                    } finally {
                        queued.decrementAndGet(reader);
                    }
                },
                readers.get(reader));
    }

    private int leastBusy() {
        int best = 0;
        for (int index = 1; index < READERS; index++) {
            if (queued.get(index) < queued.get(best)) {
                best = index;
            }
        }
        return best;
    }

    /** Logs a failed read, once however often clients retry it, and returns what to tell them. */
    ErrorCode report(IOException fault) {
        String line = OneLine.describe(fault);
        if (reportedFaults.size() >= MAX_REMEMBERED_FAULTS) {
            reportedFaults.clear();
        }
        if (reportedFaults.add(line)) {
            LOG.error("Cannot read records: {}", line);
        }
        return fault instanceof CorruptLogException ? ErrorCode.CORRUPT_MESSAGE : ErrorCode.KAFKA_STORAGE_ERROR;
    }

    @Override
    public void close() {
        readers.forEach(Worker::close);
    }
}
