package io.millrace.broker.log;

import io.millrace.broker.journal.JournalMark;
import io.millrace.broker.journal.JournalReplay;
import io.millrace.broker.log.LogChange.Kind;
import io.millrace.broker.log.segment.Segment;
import io.millrace.broker.log.segment.SegmentStorage;
import io.millrace.broker.log.segment.WriteBehind;
import io.millrace.broker.stored.Checkpoint;
import io.millrace.broker.stored.Checkpoint.StoredLog;
import io.millrace.spi.disk.Disk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Brings every log back to its recovery point and replays the journal from there. Whatever the files hold above that
 * point is never trusted. A crash during recovery changes nothing about its next run.
 */
final class Recovery {
    private static final Logger LOG = LoggerFactory.getLogger(Recovery.class);

    /** The logs as they were, and a sequence above any that they have seen. */
    record Result(Collection<LogState> logs, long nextSequence) {}

    private final Disk disk;
    private final StoragePaths paths;
    private final SegmentStorage storage;
    private final WriteBehind writeBehind;
    private final Map<LogId, LogState> logs = new LinkedHashMap<>();
    private final Set<Segment> cutShort = new HashSet<>();
    private boolean journalSynced;

    Recovery(Disk disk, StoragePaths paths, SegmentStorage storage, WriteBehind writeBehind) {
        this.disk = disk;
        this.paths = paths;
        this.storage = storage;
        this.writeBehind = writeBehind;
    }

    Result run() throws IOException {
        disk.createFolder(paths.partitions());
        disk.createFoldersDurably(paths.journal());
        var file = new CheckpointFile(disk, paths.checkpoint());
        if (!file.exists()) {
            requireNoData();
            return new Result(logs.values(), 1);
        }
        Checkpoint checkpoint = file.read();
        var journal = new JournalReplay(disk, paths.journal(), markOf(checkpoint));
        if (!checkpoint.cleanStop()) {
            journal.requireIntact();
        }
        long nextSequence = 1;
        for (StoredLog stored : checkpoint.logs()) {
            var log = new LogState(stored, paths.partitions(), storage);
            logs.put(log.id(), log);
            nextSequence = Math.max(nextSequence, stored.lastSequence() + 1);
        }
        returnToRecoveryPoints();
        long journalEnd = checkpoint.cleanStop()
                ? checkpoint.journalSequence()
                : journal.replay((sequence, entry) -> replay(journal, sequence, entry));
        for (Segment segment : cutShort) {
            LOG.error(
                    "{} is missing or cut short, so some of offsets {} to {} cannot be read. Restore it and restart.",
                    segment.path(),
                    segment.baseOffset(),
                    segment.endOffset() - 1);
        }
        return new Result(logs.values(), Math.max(nextSequence, journalEnd));
    }

    private static JournalMark markOf(Checkpoint checkpoint) {
        return new JournalMark(
                checkpoint.journalSalt(),
                checkpoint.journalGeneration(),
                checkpoint.journalPosition(),
                checkpoint.journalSequence());
    }

    private void requireNoData() throws IOException {
        if (!disk.list(paths.partitions()).isEmpty() || !JournalReplay.isUnused(disk, paths.journal())) {
            throw new IOException(
                    paths.checkpoint() + " is missing, but the folder holds records. Nothing was changed. Restore it.");
        }
    }

    private void returnToRecoveryPoints() throws IOException {
        for (Path folder : disk.list(paths.partitions())) {
            Optional<LogId> id = LogId.ofFolderName(folder.getFileName().toString());
            LogState log = id.map(logs::get).orElse(null);
            if (log != null) {
                LogFolders.keepOnly(disk, folder, log.view().segments());
            } else if (id.isPresent()) {
                LogFolders.deleteIfUnused(disk, folder); // Deleted before the checkpoint, or created after it.
            }
        }
        for (LogState log : logs.values()) {
            for (Segment segment : log.view().segments()) {
                if (!segment.trimToRecoveryPoint()) {
                    cutShort.add(segment);
                }
            }
            if (cutShort.contains(log.view().active())) {
                log.roll(); // Writing past the hole would hide it.
            }
        }
    }

    private void replay(JournalReplay journal, long sequence, ByteBuffer entry) throws IOException {
        LogChange change = LogChange.read(entry);
        if (change.kind() == Kind.CREATE) {
            logs.putIfAbsent(change.log(), LogState.empty(change.log(), paths.partitions(), storage));
        }
        LogState log = logs.get(change.log());
        if (log == null || sequence <= log.lastSequence()) {
            return;
        }
        for (Segment obsolete : log.apply(sequence, change)) {
            if (!journalSynced) {
                journal.sync(); // As in the Sweeper: the reason is durable before the files go.
                journalSynced = true;
            }
            obsolete.delete();
            cutShort.remove(obsolete);
        }
        if (change.kind() == Kind.DELETE) {
            logs.remove(log.id());
            LogFolders.deleteIfUnused(disk, log.folder());
        }
        writeBehind.writeDue();
    }
}
