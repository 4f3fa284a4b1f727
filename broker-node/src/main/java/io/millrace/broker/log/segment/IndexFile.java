package io.millrace.broker.log.segment;

import io.millrace.spi.disk.Disk;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The stored slots of a {@link SegmentIndex}, from slot 1 on. Each has its own checksum, which also covers the format
 * version and the slot's identity, so damage is found where it matters without reading the whole file.
 */
final class IndexFile {
    private static final int VERSION = 1;
    private static final int LANDMARK_BYTES = 20;
    private static final int SLOT_BYTES = LANDMARK_BYTES + Integer.BYTES;

    private final OpenFiles openFiles;
    private final Path path;
    private final long baseOffset;

    IndexFile(OpenFiles openFiles, Path path, long baseOffset) {
        this.openFiles = openFiles;
        this.path = path;
        this.baseOffset = baseOffset;
    }

    Path path() {
        return path;
    }

    /** Null if the slot is missing or damaged. */
    @Nullable
    Landmark read(int slot) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(SLOT_BYTES);
        try (FileLease lease = openFiles.lease(path, Disk.Mode.EXISTING)) {
            lease.file().read(bytes, positionOf(slot));
        } catch (NoSuchFileException | EOFException e) {
            return null;
        }
        var landmark = new Landmark(bytes.flip().getLong(), bytes.getInt(), bytes.getLong());
        return bytes.getInt() == checksum(slot, bytes, 0) ? landmark : null;
    }

    void write(int firstSlot, List<Landmark> landmarks) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(landmarks.size() * SLOT_BYTES);
        int slot = firstSlot;
        for (Landmark landmark : landmarks) {
            int at = bytes.position();
            bytes.putLong(landmark.offset()).putInt(landmark.position()).putLong(landmark.maxTimestampBefore());
            bytes.putInt(checksum(slot++, bytes, at));
        }
        try (FileLease lease = openFiles.lease(path, Disk.Mode.CREATE)) {
            lease.file().write(bytes.flip(), positionOf(firstSlot));
        }
    }

    private static long positionOf(int slot) {
        return (slot - 1L) * SLOT_BYTES;
    }

    private int checksum(int slot, ByteBuffer bytes, int at) {
        var crc = new CRC32C();
        crc.update(bytes.slice(at, LANDMARK_BYTES));
        return (int) crc.getValue() ^ (Long.hashCode(baseOffset) * 31 + slot) * 31 + VERSION;
    }
}
