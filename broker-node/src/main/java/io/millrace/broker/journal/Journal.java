package io.millrace.broker.journal;

import io.millrace.broker.runtime.Chore;
import io.millrace.broker.runtime.Clock;
import io.millrace.broker.runtime.DiskHealth;
import io.millrace.broker.runtime.Machine;
import io.millrace.broker.runtime.Worker;
import io.millrace.spi.disk.Disk;
import io.millrace.spi.disk.DiskFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/**
 * Group commit. Any thread stages entries in memory, under this object's lock; one thread at a time then commits all
 * that are staged, outside it.
 */
public final class Journal implements Closeable {
    /** How far commits have come, with the bytes written since the journal opened. */
    public record Progress(JournalMark mark, long writtenBytes) {}

    private final Disk disk;
    private final Clock clock;
    private final Path folder;
    private final JournalSettings settings;
    private final DiskHealth health;
    private final Runnable afterCommit;
    private final Worker worker;
    private final SpareFiles spares;
    private final FrameWriter writer;

    private final CommitPace pace = new CommitPace();
    private final ArrayDeque<Frame> idleFrames = new ArrayDeque<>();
    private final List<Frame> staged = new ArrayList<>();
    private final List<Frame> inCommit = new ArrayList<>(); // Owned by the thread that set `committing`.
    private boolean committing;
    private long nextSequence;

    private volatile long uncommittedBytes;
    private volatile Progress committed;
    private volatile Progress released;

    /**
     * Begins a new file after those in the folder, which stay until {@link #release} is called.
     *
     * @param afterCommit told of each attempt to commit, on the thread that made it
     */
    public Journal(
            Machine machine,
            Path folder,
            JournalSettings settings,
            DiskHealth health,
            long firstSequence,
            Runnable afterCommit)
            throws IOException {
        this.disk = machine.disk();
        this.clock = machine.clock();
        this.folder = folder;
        this.settings = settings;
        this.health = health;
        this.afterCommit = afterCommit;
        this.nextSequence = firstSequence;

        List<JournalFile> existing = JournalFile.list(disk, folder);
        long generation =
                existing.isEmpty() ? 1 : existing.get(existing.size() - 1).generation() + 1;
        Path first = JournalFile.in(folder, generation).path();
        disk.open(first, Disk.Mode.CREATE).close();
        disk.syncFolder(folder);

        var start = new JournalMark(machine.random().nextLong(), generation, 0, firstSequence);
        DiskFile file = disk.open(first, settings.fileMode());
        this.worker = machine.workers().create("journal");
        this.spares = new SpareFiles(
                disk, folder, settings, generation, machine.workers().create("journal-spares"), health);
        this.writer = new FrameWriter(disk, settings, spares, file, start);
        this.committed = new Progress(start, 0);
        this.released = committed;
    }

    /**
     * Copies an entry into memory. It never blocks or fails, so callers heed {@link #hasRoom} and see to a commit.
     *
     * @param onCommit runs once the entry is committed, in the order of entries, under no lock
     * @return the entry's sequence
     */
    public synchronized long append(JournalEntry entry, Runnable onCommit) {
        if (staged.isEmpty() || !staged.get(staged.size() - 1).hasRoomFor(entry)) {
            staged.add(newFrameFor(entry));
        }
        staged.get(staged.size() - 1).add(entry, onCommit);
        uncommittedBytes = uncommittedBytes + Frame.bytesFor(entry);
        return nextSequence++;
    }

    private Frame newFrameFor(JournalEntry entry) {
        int needed = FrameHeader.BYTES + Frame.bytesFor(entry);
        Frame frame = needed > settings.frameBytes() || idleFrames.isEmpty()
                ? new Frame(Math.max(needed, settings.frameBytes()))
                : idleFrames.pop();
        frame.begin(nextSequence);
        return frame;
    }

    /** Commits what is staged: on this thread while the disk is quick, else in the background. Hold no lock. */
    public void commit() {
        boolean inPlace;
        synchronized (this) {
            if (!claimCommit()) {
                return;
            }
            inPlace = pace.isQuick();
        }
        if (inPlace) {
            commitClaimed();
        } else {
            worker.execute(this::commitClaimed);
        }
    }

    /** Commits what is staged, in the background. */
    public void commitSoon() {
        if (claimCommit()) {
            worker.execute(this::commitClaimed);
        }
    }

    private synchronized boolean claimCommit() {
        if (committing || staged.isEmpty()) {
            return false;
        }
        committing = true;
        return true;
    }

    private void commitClaimed() {
        if (tryCommit()) {
            commitSoon(); // For whoever staged entries meanwhile and found the commit taken.
        } else {
            worker.schedule(Chore.RETRY_PAUSE, this::commitClaimed);
        }
        afterCommit.run();
    }

    private boolean tryCommit() {
        synchronized (this) {
            inCommit.addAll(staged);
            staged.clear();
        }
        long startedNanos = clock.nanos();
        if (!inCommit.isEmpty() && !health.attempt("journal", () -> writer.commit(inCommit))) {
            return false;
        }
        long tookNanos = clock.nanos() - startedNanos;
        committed = new Progress(writer.end(), writer.writtenBytes());
        inCommit.forEach(Frame::announceCommit);
        finishCommit(tookNanos);
        return true;
    }

    private synchronized void finishCommit(long tookNanos) {
        pace.onCommit(tookNanos);
        for (Frame frame : inCommit) {
            uncommittedBytes = uncommittedBytes - frame.entryBytes();
            if (frame.capacity() == settings.frameBytes()
                    && (long) idleFrames.size() * settings.frameBytes() <= settings.maxStagedBytes()) {
                idleFrames.push(frame);
            } else {
                frame.close();
            }
        }
        inCommit.clear();
        committing = false;
    }

    public boolean hasRoom() {
        return uncommittedBytes < settings.maxStagedBytes() && unreleasedBytes() < settings.maxBytes();
    }

    public long maxBytes() {
        return settings.maxBytes();
    }

    /** What a start after a crash would have to replay. */
    public long unreleasedBytes() {
        return committed.writtenBytes() - released.writtenBytes();
    }

    public Progress committed() {
        return committed;
    }

    /** Allows the space before this point to be reused, because a durable checkpoint covers it. */
    public void release(Progress point) {
        released = point;
        spares.freeBelow(point.mark().generation());
    }

    /** Makes all committed entries survive a power cut, whatever the mode. Never call it during {@link #release}. */
    public void syncCommitted() throws IOException {
        if (settings.sync() == SyncMode.ALWAYS) {
            return;
        }
        long last = committed.mark().generation();
        for (long generation = released.mark().generation(); generation <= last; generation++) {
            try (DiskFile file = disk.open(JournalFile.in(folder, generation).path(), Disk.Mode.EXISTING)) {
                file.sync();
            }
        }
    }

    /** Commits what is staged, if the disk allows. Nobody may append or commit during this call or after it. */
    @Override
    public void close() throws IOException {
        worker.close();
        spares.close();
        tryCommit();
        synchronized (this) {
            inCommit.forEach(Frame::close);
            idleFrames.forEach(Frame::close);
        }
        writer.close();
    }
}
