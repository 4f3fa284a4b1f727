package io.millrace.producer;

import io.millrace.client.Client;
import io.millrace.client.error.MillraceException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/** What the sending threads and the I/O thread of one producer both use. Thread-safe. */
final class Shared {
    final ProducerSettings settings;
    final Client client;
    final PagePool pool;
    final Compressors compressors;
    final Notifier notifier;
    final BooleanSupplier onIoThread;

    /** Partitions whose queues have changed, for the I/O thread to look at. One may be in it twice. */
    final Queue<PartitionSender> changed = new ConcurrentLinkedQueue<>();

    private final AtomicInteger impatientThreads = new AtomicInteger();
    private volatile boolean closed;

    Shared(ProducerSettings settings, Notifier notifier) {
        this.settings = settings;
        this.notifier = notifier;
        pool = new PagePool(settings.bufferBytes());
        compressors = new Compressors(settings.compression());
        client = new Client(settings.network(), true);
        onIoThread = client.io()::isCurrent;
    }

    /** Nothing lingers until the matching {@link #endHurry}. */
    void beginHurry() {
        impatientThreads.incrementAndGet();
        client.io().wakeUp();
    }

    void endHurry() {
        impatientThreads.decrementAndGet();
    }

    boolean isHurried() {
        return closed || impatientThreads.get() > 0;
    }

    void refuseNewRecords() {
        closed = true;
    }

    void requireOpen() {
        if (closed) {
            MillraceException cause = client.io().stopCause();
            throw new IllegalStateException(cause == null ? "The producer is closed." : cause.getMessage(), cause);
        }
    }
}
