package io.millrace.broker.log.segment;

import io.millrace.broker.runtime.Chore;
import io.millrace.broker.runtime.DiskHealth;
import io.millrace.broker.runtime.Worker;
import java.io.IOException;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Writes the ends of segments from memory to their files, on its worker, within a budget for all of them. Since the
 * journal has the bytes already, they can wait until they make a large aligned piece, which costs the kernel a third
 * of the CPU.
 */
public final class WriteBehind {
    private static final int MAX_CHUNK_BYTES = 256 << 10;

    private final long budgetBytes;
    private final int chunkBytes;
    private final Chore write;
    private final AtomicLong heldBytes = new AtomicLong();
    private final Set<SegmentFile> holding = ConcurrentHashMap.newKeySet();
    private final Queue<SegmentFile> withFullChunks = new ConcurrentLinkedQueue<>();

    /** @param afterWrite told of each attempt to write, on the worker */
    public WriteBehind(long budgetBytes, Worker worker, DiskHealth health, Runnable afterWrite) {
        this.budgetBytes = budgetBytes;
        this.chunkBytes = (int) Math.min(MAX_CHUNK_BYTES, Long.highestOneBit(budgetBytes / 16));
        this.write = new Chore(worker, () -> {
            boolean written = health.attempt("segments", this::writeDue);
            afterWrite.run();
            return written;
        });
    }

    public boolean hasRoom() {
        return heldBytes.get() < budgetBytes;
    }

    int chunkBytes() {
        return chunkBytes;
    }

    void onHolding(SegmentFile file) {
        holding.add(file);
    }

    void onEmptied(SegmentFile file) {
        holding.remove(file);
    }

    void onChunkFull(SegmentFile file) {
        withFullChunks.add(file);
        write.request();
    }

    void onHeldBytesChanged(int difference) {
        if (heldBytes.addAndGet(difference) > budgetBytes / 2) {
            write.request();
        }
    }

    /** Writes what is due on the calling thread. */
    public void writeDue() throws IOException {
        for (SegmentFile file; (file = withFullChunks.poll()) != null; ) {
            try {
                file.writeFullChunks();
            } catch (IOException e) {
                withFullChunks.add(file);
                throw e;
            }
        }
        if (heldBytes.get() > budgetBytes / 2) {
            for (SegmentFile file : holding) {
                file.writeAll();
            }
        }
    }

    void discardAll() {
        holding.forEach(SegmentFile::discard);
    }
}
