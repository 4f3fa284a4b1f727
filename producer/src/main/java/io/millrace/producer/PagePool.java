package io.millrace.producer;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Semaphore;

/**
 * The memory of all batches: direct pages, allocated when first needed, under a hard budget. Claim pages, then take
 * them. Those who wait are served in order. Thread-safe; its lock is taken last.
 */
final class PagePool {
    private static final int PAGES_PER_SLAB = 32;

    private final int capacity;
    private final Semaphore budget;
    private final List<ByteBuf> slabs = new ArrayList<>();
    private final Deque<Page> free = new ArrayDeque<>();
    private int allocated;
    private boolean closed;

    PagePool(long budgetBytes) {
        capacity = (int) (budgetBytes / Page.BYTES);
        budget = new Semaphore(capacity, true);
    }

    long capacityBytes() {
        return (long) capacity * Page.BYTES;
    }

    boolean tryClaim(int pages) {
        return !budget.hasQueuedThreads() && tryClaimOutOfTurn(pages);
    }

    /** For the I/O thread, which cannot join the line, and would starve while there is one. */
    boolean tryClaimOutOfTurn(int pages) {
        if (!budget.tryAcquire(pages)) {
            return false;
        }
        back(pages);
        return true;
    }

    boolean claim(int pages, long timeoutNanos) throws InterruptedException {
        boolean claimed = budget.tryAcquire(pages, timeoutNanos, NANOSECONDS);
        if (claimed) {
            back(pages);
        }
        return claimed;
    }

    /** Gives up claimed pages that were not taken. */
    void refund(int pages) {
        budget.release(pages);
    }

    synchronized Page take() {
        return free.pop();
    }

    void recycle(List<Page> pages) {
        synchronized (this) {
            for (int i = pages.size() - 1; i >= 0; i--) {
                free.push(pages.get(i));
            }
        }
        budget.release(pages.size());
    }

    /** Call it when no batch is left and none can be begun. A thread that waits still gets its claim. */
    synchronized void close() {
        closed = true;
        free.clear();
        slabs.forEach(ByteBuf::release);
        slabs.clear();
    }

    /** Allocates for a claim now, so that running out of direct memory cannot leave half a record in a batch. */
    private synchronized void back(int claimedPages) {
        try {
            while (!closed && allocated < capacity - budget.availablePermits()) {
                int pages = Math.min(PAGES_PER_SLAB, capacity - allocated);
                ByteBuf slab = Unpooled.directBuffer(pages * Page.BYTES, pages * Page.BYTES);
                slabs.add(slab);
                for (int i = 0; i < pages; i++, allocated++) {
                    free.add(Page.of(slab.nioBuffer(i * Page.BYTES, Page.BYTES)));
                }
            }
        } catch (OutOfMemoryError e) {
            budget.release(claimedPages);
            throw e;
        }
    }
}
