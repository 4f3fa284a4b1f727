package io.millrace.broker.log.segment;

import io.millrace.broker.stored.Checkpoint.StoredSegment;
import io.millrace.protocol.record.BatchView;
import io.millrace.spi.disk.Disk;
import io.millrace.spi.disk.DiskFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A run of batches with its index. Appends come under the log's lock, reads need none, and the checkpoint worker
 * alone syncs, cools and deletes it.
 */
public final class Segment {
    private static final Logger LOG = LoggerFactory.getLogger(Segment.class);
    private static final int SCAN_READ_AHEAD_BYTES = 512 << 10;

    private final SegmentStorage storage;
    private final int revision;
    private final Landmark start;
    private final SegmentFile file;
    private final IndexFile indexFile;
    private final SegmentIndex index;
    private volatile Landmark end;
    private volatile long firstTimestamp;
    private volatile long firstAppendMillis;
    private volatile long lastAppendMillis;

    private Landmark written;
    private Landmark synced;
    private Landmark syncedAtLastCooling;
    private boolean indexUnsynced;

    /** An empty segment. It gets files only when there is something to write. */
    public Segment(SegmentStorage storage, Path folder, long baseOffset) {
        this(storage, folder, empty(baseOffset));
    }

    public Segment(SegmentStorage storage, Path folder, StoredSegment stored) {
        String digits = Long.toString(stored.baseOffset());
        String name =
                "0".repeat(20 - digits.length()) + digits + (stored.revision() == 0 ? "" : "." + stored.revision());
        this.storage = storage;
        this.revision = stored.revision();
        this.start = Landmark.startOf(stored.baseOffset());
        this.end = new Landmark(stored.endOffset(), stored.size(), stored.maxTimestamp());
        this.file = new SegmentFile(storage, folder.resolve(name + ".log"), stored.size(), revision > 0);
        this.indexFile = new IndexFile(storage.openFiles, folder.resolve(name + ".index"), stored.baseOffset());
        this.index = new SegmentIndex(indexFile, start, end, this::rebuildIndex);
        this.firstTimestamp = stored.firstTimestamp();
        this.firstAppendMillis = stored.firstAppendMillis();
        this.lastAppendMillis = stored.lastAppendMillis();
        this.written = end;
        this.synced = end;
        this.syncedAtLastCooling = end;
    }

    private static StoredSegment empty(long baseOffset) {
        return new StoredSegment().baseOffset(baseOffset).endOffset(baseOffset).maxTimestamp(BatchView.NO_TIMESTAMP);
    }

    /**
     * An empty segment with this one's base offset and files of its own, whose batches may skip offsets. Its maker
     * fills, writes and syncs it before it joins a log.
     */
    public Segment nextRevision() {
        return new Segment(
                storage, path().resolveSibling(""), empty(baseOffset()).revision(revision + 1));
    }

    public long baseOffset() {
        return start.offset();
    }

    public long endOffset() {
        return end.offset();
    }

    public int size() {
        return end.position();
    }

    /** The highest timestamp of the first batch. */
    public long firstTimestamp() {
        return firstTimestamp;
    }

    public long firstAppendMillis() {
        return firstAppendMillis;
    }

    public long lastAppendMillis() {
        return lastAppendMillis;
    }

    /** The first batch's timestamp or, if it has none, the time of its append. */
    public long oldestMillis() {
        return firstTimestamp >= 0 ? firstTimestamp : firstAppendMillis;
    }

    /** The highest timestamp or, if no record has one, the time of the last append. */
    public long newestMillis() {
        long maxTimestamp = end.maxTimestampBefore();
        return maxTimestamp >= 0 ? maxTimestamp : lastAppendMillis;
    }

    public Path path() {
        return file.path();
    }

    public List<Path> paths() {
        return List.of(file.path(), indexFile.path());
    }

    /** Whether this offset was appended so recently that reading it will not wait for the disk. */
    public boolean isWarm(long offset) {
        return offset >= index.warmStart().offset();
    }

    public void append(BatchView batch, long nowMillis) {
        if (size() == 0) {
            firstTimestamp = batch.maxTimestamp();
            firstAppendMillis = nowMillis;
        }
        lastAppendMillis = nowMillis;
        Landmark after = end.after(batch);
        file.append(batch.buffer(), batch.start(), batch.sizeInBytes());
        index.add(end, after);
        end = after;
    }

    /** A view of what the segment holds now. */
    public SegmentReader reader() {
        return new SegmentReader(file, index, storage.allocator, start, end);
    }

    /** Walks all the batches that the segment holds now. */
    public BatchScanner scan() {
        return new BatchScanner(file, storage.allocator, start, end, SCAN_READ_AHEAD_BYTES);
    }

    public StoredSegment toStored() {
        return new StoredSegment()
                .baseOffset(baseOffset())
                .endOffset(end.offset())
                .size(end.position())
                .maxTimestamp(end.maxTimestampBefore())
                .firstTimestamp(firstTimestamp)
                .firstAppendMillis(firstAppendMillis)
                .lastAppendMillis(lastAppendMillis)
                .revision(revision);
    }

    public boolean isSynced() {
        return synced.position() == size();
    }

    /** Writes what would soon be written anyway, on the calling thread. */
    public void writeFullChunks() throws IOException {
        file.writeFullChunks();
    }

    /** Hands all that was appended to the operating system. */
    public void write() throws IOException {
        Landmark appended = end;
        file.writeAll();
        indexUnsynced |= index.write();
        written = appended;
    }

    /** Makes what {@link #write} wrote durable, except for the folder's own entry in its parent. */
    public void sync() throws IOException {
        sync(file.path());
        if (indexUnsynced) {
            sync(indexFile.path());
        }
        if (synced.position() == 0) {
            storage.disk.syncFolder(file.path().resolveSibling(""));
        }
        indexUnsynced = false;
        synced = written;
    }

    private void sync(Path path) throws IOException {
        try (FileLease lease = storage.openFiles.lease(path, Disk.Mode.EXISTING)) {
            lease.file().sync();
        }
    }

    /** From now on, what was already synced at the previous call counts as cold. */
    public void cool() {
        index.coolUpTo(syncedAtLastCooling);
        syncedAtLastCooling = synced;
    }

    /** From now on, all that is synced counts as cold. */
    public void coolSynced() {
        index.coolUpTo(synced);
    }

    /**
     * Cuts off what lies above the recovery point, which a crash may have left with holes and the journal will write
     * again. Returns false if bytes below it are missing.
     */
    public boolean trimToRecoveryPoint() throws IOException {
        if (!storage.disk.exists(file.path())) {
            return size() == 0;
        }
        try (DiskFile opened = storage.disk.open(file.path(), Disk.Mode.EXISTING)) {
            long found = opened.size();
            if (found > size()) {
                opened.truncate(size());
            }
            return found >= size();
        }
    }

    public void delete() throws IOException {
        file.discard();
        for (Path path : paths()) {
            storage.openFiles.delete(path);
        }
    }

    private void rebuildIndex(int endSlot) throws IOException {
        List<Landmark> slots = new ArrayList<>(List.of(start));
        try (var batches = scan()) {
            while (slots.size() < endSlot && batches.advance()) {
                while (slots.size() < SegmentIndex.slotsBelow(batches.next().position())) {
                    slots.add(batches.at());
                }
            }
        }
        indexFile.write(1, slots.subList(1, slots.size()));
        LOG.warn("Rebuilt {}, which was missing or damaged.", indexFile.path());
    }
}
