package io.millrace.broker.journal;

import io.millrace.spi.disk.Disk;
import io.millrace.spi.disk.DiskFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;

/** Reads back what an earlier process journalled after a mark. It changes nothing. */
public final class JournalReplay {
    /** Takes entries in order. */
    public interface Visitor {
        /** The bytes are valid only during this call. */
        void visit(long sequence, ByteBuffer entry) throws IOException;
    }

    /** Where the unbroken run of frames ends. */
    private record End(int fileIndex, long position, long sequence) {}

    private final Disk disk;
    private final JournalMark start;
    private final List<JournalFile> files;

    public JournalReplay(Disk disk, Path folder, JournalMark start) throws IOException {
        this.disk = disk;
        this.start = start;
        this.files = JournalFile.list(disk, folder).stream()
                .filter(file -> file.generation() >= start.generation())
                .toList();
        if (files.isEmpty() || files.get(0).generation() != start.generation()) {
            throw new IOException("%s is missing, and may hold acknowledged records. Restore it."
                    .formatted(JournalFile.in(folder, start.generation()).path()));
        }
    }

    /** Whether no journal in this folder was ever written to. */
    public static boolean isUnused(Disk disk, Path folder) throws IOException {
        for (JournalFile source : JournalFile.list(disk, folder)) {
            try (DiskFile file = disk.open(source.path(), Disk.Mode.EXISTING)) {
                if (file.size() > 0) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Returns the sequence after the last entry. */
    public long replay(Visitor visitor) throws IOException {
        return walk(visitor).sequence();
    }

    /** Makes what was read durable: after a kill, it may be in the page cache only. */
    public void sync() throws IOException {
        for (JournalFile source : files) {
            try (DiskFile file = disk.open(source.path(), Disk.Mode.EXISTING)) {
                file.sync();
            }
        }
    }

    /** Tells a torn end, which nobody was promised, from damage to entries that a later frame knows were synced. */
    public void requireIntact() throws IOException {
        End end = walk((sequence, entry) -> {});
        for (int index = end.fileIndex(); index < files.size(); index++) {
            try (var reader = new FrameReader(disk, files.get(index), start.salt())) {
                // The break is in the last file read or at the start of the next. Later ones begin with a frame.
                long limit = index <= end.fileIndex() + 1 ? reader.size() : 1;
                long from = index == end.fileIndex() ? end.position() : 0;
                for (long at = from; at < limit; at += FrameHeader.MIN_ALIGNMENT) {
                    ByteBuffer frame = reader.frameAt(at);
                    if (frame != null && FrameHeader.read(frame).syncedBelow() > end.sequence()) {
                        throw new IOException(("The journal is damaged after byte %d of %s, where it holds acknowledged"
                                        + " records. Nothing was changed. Restore the data folder.")
                                .formatted(
                                        end.position(),
                                        files.get(end.fileIndex()).path()));
                    }
                }
            }
        }
    }

    private End walk(Visitor visitor) throws IOException {
        End end = walkFile(new End(0, start.position(), start.sequence()), visitor);
        while (end.fileIndex() + 1 < files.size()) {
            End further = walkFile(new End(end.fileIndex() + 1, 0, end.sequence()), visitor);
            if (further.position() == 0) {
                break;
            }
            end = further;
        }
        return end;
    }

    private End walkFile(End from, Visitor visitor) throws IOException {
        long position = from.position();
        long sequence = from.sequence();
        try (var reader = new FrameReader(disk, files.get(from.fileIndex()), start.salt())) {
            for (ByteBuffer frame; (frame = reader.frameAt(position)) != null; ) {
                FrameHeader header = FrameHeader.read(frame);
                if (header.firstSequence() > sequence) {
                    break;
                }
                // A frame whose write seemed to fail may stand twice.
                boolean repeated = header.firstSequence() < sequence;
                for (int at = FrameHeader.BYTES; !repeated && at < frame.limit(); ) {
                    int length = frame.getInt(at);
                    visitor.visit(sequence++, frame.slice(at + Integer.BYTES, length));
                    at += Integer.BYTES + length;
                }
                position += header.paddedBytes();
            }
        }
        return new End(from.fileIndex(), position, sequence);
    }
}
