package io.millrace.broker.cleanup.compaction;

import io.millrace.broker.log.segment.BatchScanner;
import io.millrace.broker.log.segment.Segment;
import io.millrace.protocol.record.BatchFilter;
import io.millrace.protocol.record.BatchView;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;

/**
 * The second pass of a compaction: copies the survivors into new segments, and puts each in the place of its sources.
 * It goes from old to new, so a tombstone never goes before the records that came before it.
 */
final class Rewrite {
    /** A segment that loses nothing is copied only to merge it, and only if it is smaller than this. */
    private static final int MAX_MERGED_BYTES = 16 << 20;
    /** Written this often, the copy never fills the memory that producers need. */
    private static final int WRITE_EVERY_BYTES = 1 << 20;
    /** Synced this often, it never keeps the disk from the journal for long. */
    private static final int SYNC_EVERY_BYTES = 32 << 20;

    private final CompactionJob job;
    private final Losers losers;
    private final long[] endOrdinals;
    private final Lookout lookout;
    private final Set<Long> lastEndOffsetsOfProducers;
    private final BatchFilter filter = new BatchFilter();
    private final BitSet losersInBatch = new BitSet();
    private int next;
    private long ordinal;

    Rewrite(CompactionJob job, Losers losers, long[] endOrdinals, Lookout lookout) {
        this.job = job;
        this.losers = losers;
        this.endOrdinals = endOrdinals;
        this.lookout = lookout;
        this.lastEndOffsetsOfProducers = job.log().lastEndOffsetsOfProducers();
    }

    void run() throws IOException {
        while (next < job.segments().size()) {
            if (losesRecords(next)
                    || (isSmall(next) && isCloseInTime(job.segments().get(next), next + 1) && isSmall(next + 1))) {
                replaceRun();
            } else {
                ordinal = endOrdinals[next++];
            }
        }
    }

    /** Only for the segment that begins at the current ordinal. */
    private boolean losesRecords(int index) throws IOException {
        return losers.next(ordinal) < endOrdinals[index];
    }

    private boolean isSmall(int index) {
        return job.segments().get(index).size() <= Math.min(MAX_MERGED_BYTES, job.maxSegmentBytes() / 2);
    }

    private boolean isCloseInTime(Segment first, int index) {
        return index < endOrdinals.length
                && job.segments().get(index).newestMillis() - first.oldestMillis() <= job.maxMergedSpanMillis();
    }

    /** Copies the next segment, and as many after it as are worth it and are sure to fit. */
    private void replaceRun() throws IOException {
        Segment copy = job.segments().get(next).nextRevision();
        List<Segment> sources = new ArrayList<>();
        boolean replaced = false;
        try {
            for (boolean more = true; more; ) {
                Segment source = job.segments().get(next++);
                sources.add(source);
                more = copy(source, sources.get(0), copy);
            }
            copy.write();
            copy.sync();
            copy.coolSynced();
            replaced = job.log().replace(sources, copy);
        } finally {
            if (!replaced) {
                copy.delete(); // Here and now, since the next attempt uses the same name.
                job.log().sweepIfDeleted();
            }
        }
        if (!replaced) {
            throw new CancellationException("The segments were deleted meanwhile.");
        }
    }

    /** Returns whether the next segment goes into the same copy. */
    private boolean copy(Segment source, Segment firstSource, Segment copy) throws IOException {
        boolean more = false;
        try (BatchScanner batches = source.scan()) {
            while (batches.advance()) {
                lookout.check();
                BatchView batch = survivorsOf(batches.whole());
                long endOffset = batch.lastOffset() + 1;
                boolean endsCopy = false;
                if (endOffset == source.endOffset()) {
                    more = isCloseInTime(firstSource, next) && takesNext((long) copy.size() + batch.sizeInBytes());
                    endsCopy = !more;
                }
                // An empty header still tells a reader where the segment ends, and a replica where a producer is.
                if (batch.recordCount() > 0 || endsCopy || lastEndOffsetsOfProducers.contains(endOffset)) {
                    append(batch, copy, source.lastAppendMillis());
                }
            }
        }
        return more;
    }

    private boolean takesNext(long copiedBytes) throws IOException {
        return copiedBytes + job.segments().get(next).size() <= job.maxSegmentBytes()
                && (isSmall(next) || losesRecords(next));
    }

    private BatchView survivorsOf(BatchView batch) throws IOException {
        long first = ordinal;
        ordinal += batch.recordCount();
        losersInBatch.clear();
        for (long loser = losers.next(first); loser < ordinal; loser = losers.next(loser + 1)) {
            losersInBatch.set((int) (loser - first));
        }
        return losersInBatch.isEmpty() ? batch : filter.filter(batch, index -> !losersInBatch.get(index));
    }

    private static void append(BatchView batch, Segment copy, long appendMillis) throws IOException {
        int before = copy.size();
        if (batch.sizeInBytes() > Integer.MAX_VALUE - before) {
            throw new IOException(copy.path() + " would pass 2 GiB, as its records compress worse than before");
        }
        copy.append(batch, appendMillis);
        if (copy.size() / SYNC_EVERY_BYTES > before / SYNC_EVERY_BYTES) {
            copy.write();
            copy.sync();
        } else if (copy.size() / WRITE_EVERY_BYTES > before / WRITE_EVERY_BYTES) {
            copy.writeFullChunks();
        }
    }
}
