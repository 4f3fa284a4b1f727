package io.millrace.broker.log;

import io.millrace.broker.journal.Journal;
import io.millrace.broker.log.segment.Segment;
import io.millrace.broker.runtime.Chore;
import io.millrace.broker.runtime.DiskHealth;
import io.millrace.broker.runtime.Worker;
import io.millrace.spi.disk.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Deletes files once the journal or a checkpoint durably says why, so that recovery never mistakes their absence for damage. It needs
 * no free space. It shares the checkpoint's worker, and so never deletes what a checkpoint is still syncing.
 */
final class Sweeper {
    private record Job(List<Segment> segments, @Nullable Path folder, CompletableFuture<Void> done) {}

    private final Disk disk;
    private final Journal journal;
    private final Chore chore;
    private final Runnable checkpointSoon;
    private final Queue<Segment> replaced = new ConcurrentLinkedQueue<>();
    private final Queue<Job> due = new ConcurrentLinkedQueue<>();

    Sweeper(Disk disk, Journal journal, Worker checkpointWorker, DiskHealth health, Runnable checkpointSoon) {
        this.checkpointSoon = checkpointSoon;
        this.disk = disk;
        this.journal = journal;
        this.chore = new Chore(checkpointWorker, () -> health.attempt("deleting files", this::sweepDue));
    }

    /** Once a change is committed, deletes segments and then the folder, if one is given. */
    CompletableFuture<Void> sweep(CompletableFuture<Void> committed, List<Segment> segments, @Nullable Path folder) {
        return committed.thenCompose(ignored -> {
            var job = new Job(segments, folder, new CompletableFuture<>());
            due.add(job);
            chore.request();
            return job.done();
        });
    }

    /** Asks for a checkpoint, and then deletes segments that compaction has just taken out of their log. */
    void sweepAfterCheckpoint(List<Segment> segments) {
        replaced.addAll(segments);
        checkpointSoon.run();
    }

    /** Runs a checkpoint, and deletes the segments that were replaced before it began. */
    void checkpointAndSweep(DiskHealth.Work checkpoint) throws IOException {
        int count = replaced.size();
        checkpoint.run();
        for (; count > 0; count--) {
            replaced.element().delete();
            replaced.remove();
        }
    }

    private void sweepDue() throws IOException {
        int count = due.size();
        if (count > 0) {
            journal.syncCommitted();
        }
        for (; count > 0; count--) {
            Job job = due.element();
            for (Segment segment : job.segments()) {
                segment.delete();
            }
            if (job.folder() != null) {
                LogFolders.deleteIfUnused(disk, job.folder());
            }
            due.remove().done().complete(null);
        }
    }
}
