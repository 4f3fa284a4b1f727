package io.millrace.broker.journal;

import io.millrace.spi.disk.Disk;
import io.millrace.spi.disk.DiskFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Puts frames on disk, moving from file to file. Owned by whoever commits. */
final class FrameWriter implements Closeable {
    private final Disk disk;
    private final JournalSettings settings;
    private final SpareFiles spares;
    private DiskFile file;
    private long preWrittenBytes;
    private JournalMark end;
    private long writtenBytes;

    /** Begins in an empty file, so that start-up need not wait for a pre-written one. */
    FrameWriter(Disk disk, JournalSettings settings, SpareFiles spares, DiskFile emptyFile, JournalMark start) {
        this.disk = disk;
        this.settings = settings;
        this.spares = spares;
        this.file = emptyFile;
        this.end = start;
    }

    JournalMark end() {
        return end;
    }

    long writtenBytes() {
        return writtenBytes;
    }

    /** After a failure, the same frames may be given again. */
    void commit(List<Frame> frames) throws IOException {
        long syncedBelow = settings.sync() == SyncMode.ALWAYS ? frames.get(0).firstSequence() : 0;
        for (Frame frame : frames) {
            if (frame.firstSequence() == end.sequence()) {
                write(frame, syncedBelow);
            }
        }
        syncIfRequired();
    }

    private void write(Frame frame, long syncedBelow) throws IOException {
        int size = frame.paddedBytes(settings.frameAlignment());
        // An unused spare is never skipped, and with no spare at hand the file simply grows.
        if (end.position() + size > preWrittenBytes && (end.position() > 0 || preWrittenBytes == 0)) {
            moveToSpare();
        }
        long stamp = FrameHeader.stampOf(end.salt(), end.generation());
        file.write(frame.seal(stamp, size, syncedBelow), end.position());
        end = new JournalMark(end.salt(), end.generation(), end.position() + size, frame.nextSequence());
        writtenBytes += size;
    }

    private void moveToSpare() throws IOException {
        JournalFile spare = spares.peek();
        if (spare == null) {
            return;
        }
        syncIfRequired();
        DiskFile full = file;
        file = disk.open(spare.path(), settings.fileMode());
        spares.take();
        preWrittenBytes = settings.fileBytes();
        end = new JournalMark(end.salt(), spare.generation(), 0, end.sequence());
        full.close();
    }

    private void syncIfRequired() throws IOException {
        if (settings.sync() == SyncMode.ALWAYS) {
            file.sync();
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
