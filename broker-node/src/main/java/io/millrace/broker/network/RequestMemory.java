package io.millrace.broker.network;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A budget for partly read requests, granted in order so that large ones do not starve. Thread-safe. */
final class RequestMemory {
    private final Map<Runnable, Integer> waiting = new LinkedHashMap<>();
    private long freeBytes;

    RequestMemory(long budgetBytes) {
        this.freeBytes = budgetBytes;
    }

    /** Returns whether the bytes are reserved now. If not, the task runs, on any thread, once they are. */
    synchronized boolean reserve(int bytes, Runnable onGranted) {
        if (waiting.isEmpty() && bytes <= freeBytes) {
            freeBytes -= bytes;
            return true;
        }
        waiting.put(onGranted, bytes);
        return false;
    }

    /** Gives up a place in the queue. Too late, it does nothing, and the task still runs. */
    void cancel(Runnable onGranted) {
        synchronized (this) {
            waiting.remove(onGranted);
        }
        release(0);
    }

    void release(int bytes) {
        grant(bytes).forEach(Runnable::run);
    }

    private synchronized List<Runnable> grant(int releasedBytes) {
        freeBytes += releasedBytes;
        List<Runnable> granted = new ArrayList<>();
        for (var queue = waiting.entrySet().iterator(); queue.hasNext(); ) {
            var first = queue.next();
            if (first.getValue() > freeBytes) {
                break;
            }
            freeBytes -= first.getValue();
            granted.add(first.getKey());
            queue.remove();
        }
        return granted;
    }
}
