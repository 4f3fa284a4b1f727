package io.millrace.broker.journal;

import io.millrace.spi.disk.Disk;

/**
 * The journal's mode and sizes.
 *
 * @param maxBytes how much may be written after the last checkpoint before producers are held back
 */
public record JournalSettings(SyncMode sync, long maxBytes) {
    private static final int MAX_FILE_BYTES = 16 << 20;
    private static final int MAX_FRAME_BYTES = 2 << 20;

    int fileBytes() {
        return (int) Math.max(4 * Disk.BLOCK_BYTES, Math.min(MAX_FILE_BYTES, Long.highestOneBit(maxBytes / 16)));
    }

    int frameBytes() {
        return Math.min(MAX_FRAME_BYTES, fileBytes() / 2);
    }

    /** How much may wait in memory for the next commit. */
    int maxStagedBytes() {
        return 4 * frameBytes();
    }

    /** A synced frame takes whole blocks, so that a torn write never touches an acknowledged one. */
    int frameAlignment() {
        return sync == SyncMode.ALWAYS ? Disk.BLOCK_BYTES : FrameHeader.MIN_ALIGNMENT;
    }

    Disk.Mode fileMode() {
        return sync == SyncMode.ALWAYS ? Disk.Mode.UNCACHED : Disk.Mode.CREATE;
    }
}
