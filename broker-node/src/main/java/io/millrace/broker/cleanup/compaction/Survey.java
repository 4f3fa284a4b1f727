package io.millrace.broker.cleanup.compaction;

import io.millrace.broker.log.segment.BatchScanner;
import io.millrace.broker.log.segment.Segment;
import io.millrace.protocol.record.RecordCursor;
import io.millrace.spi.cleanup.CompactionPolicy;
import java.io.IOException;
import java.nio.ByteBuffer;

/** The first pass of a compaction: reads every record, has the policy rank it, and changes nothing. */
final class Survey {
    private final CompactionJob job;
    private final KeyContest contest;
    private final Losers losers;
    private final Lookout lookout;
    private final long startOffset;
    private final long compactedOffset;
    private final RecordCursor records = new RecordCursor(Integer.MAX_VALUE);
    private final CursorCandidate candidate = new CursorCandidate(records);
    private byte[] entry = new byte[Entries.HEADER_BYTES];
    private long ordinal;
    private boolean sawNewTombstones;

    Survey(CompactionJob job, KeyContest contest, Losers losers, Lookout lookout) {
        this.job = job;
        this.contest = contest;
        this.losers = losers;
        this.lookout = lookout;
        this.startOffset = job.log().view().startOffset();
        this.compactedOffset = job.log().compaction().compactedOffset();
    }

    /** Returns, for each segment, the ordinal after its last record. */
    long[] run() throws IOException {
        long[] endOrdinals = new long[job.segments().size()];
        int index = 0;
        for (Segment segment : job.segments()) {
            try (BatchScanner batches = segment.scan()) {
                while (batches.advance()) {
                    lookout.check();
                    for (records.wrap(batches.whole()); records.next(); ordinal++) {
                        judge();
                    }
                }
            }
            endOrdinals[index++] = ordinal;
        }
        contest.finish();
        return endOrdinals;
    }

    boolean sawNewTombstones() {
        return sawNewTombstones;
    }

    private void judge() throws IOException {
        if (records.offset() < startOffset) {
            losers.add(ordinal); // Already deleted, so it must not outrank a record that is not.
            return;
        }
        // A record without a key is from before the topic was compacted. Nothing can have replaced it.
        long rank = records.hasKey() ? rank() : CompactionPolicy.UNRANKED;
        ByteBuffer key = records.key();
        if (key == null || rank == CompactionPolicy.UNRANKED) {
            return;
        }
        if (records.isTombstone()) {
            sawNewTombstones |= records.offset() >= compactedOffset;
            if (records.offset() < job.dropTombstonesBelow()) {
                losers.add(ordinal); // It still enters, to take with it whatever it outranks.
            }
        }
        int keyBytes = key.remaining();
        if (entry.length < Entries.HEADER_BYTES + keyBytes) {
            entry = new byte[Entries.HEADER_BYTES + keyBytes];
        }
        Entries.writeHeader(entry, 0, keyBytes, rank, ordinal);
        key.get(key.position(), entry, Entries.HEADER_BYTES, keyBytes);
        contest.enter(entry, 0);
    }

    private long rank() {
        try {
            return job.policy().rank(candidate);
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            throw new PolicyFailedException("the compaction policy failed at offset " + records.offset(), e);
        }
    }
}
