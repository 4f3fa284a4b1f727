package io.millrace.broker.log;

import io.millrace.broker.journal.Journal;
import io.millrace.broker.journal.JournalMark;
import io.millrace.broker.log.segment.Segment;
import io.millrace.broker.stored.Checkpoint;
import io.millrace.broker.stored.Checkpoint.StoredLog;
import io.millrace.spi.disk.Disk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Moves the recovery point of every log, which frees the journal before it. Appends go on meanwhile: each log notes the
 * last entry that it includes, and replay skips those. For one thread at a time.
 */
final class Checkpointer {
    private final Disk disk;
    private final StoragePaths paths;
    private final Journal journal;
    private final Supplier<List<Log>> logs;
    private final Sweeper sweeper;

    Checkpointer(Disk disk, StoragePaths paths, Journal journal, Supplier<List<Log>> logs, Sweeper sweeper) {
        this.sweeper = sweeper;
        this.disk = disk;
        this.paths = paths;
        this.journal = journal;
        this.logs = logs;
    }

    void checkpoint(boolean cleanStop) throws IOException {
        sweeper.checkpointAndSweep(() -> write(cleanStop));
    }

    private void write(boolean cleanStop) throws IOException {
        // Taken first, so that every entry before it is in the snapshots.
        Journal.Progress covered = journal.committed();
        List<StoredLog> stored = new ArrayList<>();
        List<Segment> unsynced = new ArrayList<>();
        for (Log log : logs.get()) {
            Log.Snapshot snapshot = log.snapshot();
            if (snapshot == null) {
                continue;
            }
            stored.add(snapshot.stored());
            for (Segment segment : snapshot.segments()) {
                if (!segment.isSynced()) {
                    unsynced.add(segment);
                }
            }
        }
        sync(unsynced);
        JournalMark mark = covered.mark();
        new CheckpointFile(disk, paths.checkpoint())
                .write(new Checkpoint()
                        .cleanStop(cleanStop)
                        .journalSalt(mark.salt())
                        .journalGeneration(mark.generation())
                        .journalPosition(mark.position())
                        .journalSequence(mark.sequence())
                        .logs(stored));
        journal.release(covered);
    }

    /** All writes come before the first sync, so that the file system can commit its own records once. */
    private void sync(List<Segment> segments) throws IOException {
        for (Segment segment : segments) {
            segment.write();
        }
        for (Segment segment : segments) {
            segment.sync();
        }
        disk.syncFolder(paths.partitions());
    }
}
