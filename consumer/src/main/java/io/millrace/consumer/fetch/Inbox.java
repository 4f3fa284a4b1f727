package io.millrace.consumer.fetch;

import io.millrace.client.network.IoThread;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Fetched chunks in the order of their arrival. Guarded by the consumer's lock. The I/O thread only adds, so the thread
 * that polls may read the first chunk without the lock.
 */
final class Inbox {
    private final Deque<Chunk> chunks = new ArrayDeque<>();
    private final IoThread io;
    private final long maxCopiedBytes;
    private long copiedBytes;

    Inbox(IoThread io, long maxCopiedBytes) {
        this.io = io;
        this.maxCopiedBytes = maxCopiedBytes;
    }

    void add(Chunk chunk) {
        chunks.add(chunk);
    }

    /** The next chunk to read, which stays first until it is exhausted, stale or paused. */
    @Nullable
    Chunk first() {
        for (Chunk chunk = chunks.peek(); chunk != null; chunk = chunks.peek()) {
            if (chunk.isStale() || chunk.batches.remainingBytes() == 0) {
                discard(chunks.remove());
            } else if (chunk.feed.isPaused) {
                park(chunks.remove());
            } else {
                return chunk;
            }
        }
        return null;
    }

    /** Puts what was parked back in front of the partition's later chunks. */
    void unpark(Feed feed) {
        while (!feed.parked.isEmpty()) {
            chunks.push(feed.parked.remove(feed.parked.size() - 1));
        }
    }

    void clear() {
        chunks.forEach(this::discard);
        chunks.clear();
    }

    /** A copy frees the response's buffer for the partitions that still flow. */
    private void park(Chunk chunk) {
        Feed feed = chunk.feed;
        feed.parked.add(chunk);
        if (copiedBytes + chunk.bytesToCopy() <= maxCopiedBytes) {
            copiedBytes += chunk.bytesToCopy();
            chunk.copyOut();
        } else {
            feed.position.refetch();
            unpark(feed); // They are stale now.
        }
    }

    private void discard(Chunk chunk) {
        int freedBytes = chunk.discard();
        if (freedBytes > 0) {
            copiedBytes -= freedBytes;
            io.wakeUp();
        }
    }
}
