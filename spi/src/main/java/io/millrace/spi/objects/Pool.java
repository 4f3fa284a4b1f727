package io.millrace.spi.objects;

import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;

/**
 * Lends out objects that are costly to make and not thread-safe. It never blocks: a borrower who finds none gets a new
 * one. Thread-safe.
 */
public final class Pool<T> {
    private static final int SLOTS = 32;
    private static final int SLOT_STRIDE = 16; // A cache line apart, so that threads do not slow each other.

    private final AtomicReferenceArray<T> idle = new AtomicReferenceArray<>(SLOTS * SLOT_STRIDE);
    private final Supplier<T> maker;

    public Pool(Supplier<T> maker) {
        this.maker = maker;
    }

    public T borrow() {
        T found = idle.getAndSet(slotOfThisThread(), null);
        return found != null ? found : maker.get();
    }

    /** Call it only after success: what a failure left half done is better dropped. */
    public void giveBack(T borrowed) {
        idle.setRelease(slotOfThisThread(), borrowed);
    }

    private static int slotOfThisThread() {
        return (int) (Thread.currentThread().getId() % SLOTS) * SLOT_STRIDE;
    }
}
