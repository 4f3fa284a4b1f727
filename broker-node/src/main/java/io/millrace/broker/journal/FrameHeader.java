package io.millrace.broker.journal;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * The head of a frame, the unit in which the journal is written. Entries follow it, each behind its 32-bit length, and
 * then padding.
 *
 * @param stamp ties the frame to its file's generation, so that what a recycled file held before is never replayed
 * @param usedBytes header and entries
 * @param paddedBytes the distance to the next frame
 * @param syncedBelow entries with lower sequences were on disk before this frame was written
 */
record FrameHeader(long stamp, int usedBytes, int paddedBytes, long firstSequence, long syncedBelow) {
    static final int BYTES = 40;
    static final int MIN_ALIGNMENT = 64;

    private static final int VERSION = 1;
    private static final int CHECKSUM_AT = 0;
    private static final int VERSION_AT = 4;
    private static final int STAMP_AT = 8;
    private static final int USED_BYTES_AT = 16;
    private static final int PADDED_BYTES_AT = 20;
    private static final int FIRST_SEQUENCE_AT = 24;
    private static final int SYNCED_BELOW_AT = 32;

    static long stampOf(long salt, long generation) {
        return salt + generation;
    }

    static boolean beginsAt(ByteBuffer bytes, int at, long stamp) {
        return bytes.getLong(at + STAMP_AT) == stamp && bytes.getInt(at + VERSION_AT) == VERSION;
    }

    static FrameHeader read(ByteBuffer frame) {
        return new FrameHeader(
                frame.getLong(STAMP_AT),
                frame.getInt(USED_BYTES_AT),
                frame.getInt(PADDED_BYTES_AT),
                frame.getLong(FIRST_SEQUENCE_AT),
                frame.getLong(SYNCED_BELOW_AT));
    }

    /** Writes this header in front of the entries, which are already in place. */
    void write(ByteBuffer frame) {
        frame.putInt(VERSION_AT, VERSION)
                .putLong(STAMP_AT, stamp)
                .putInt(USED_BYTES_AT, usedBytes)
                .putInt(PADDED_BYTES_AT, paddedBytes)
                .putLong(FIRST_SEQUENCE_AT, firstSequence)
                .putLong(SYNCED_BELOW_AT, syncedBelow)
                .putInt(CHECKSUM_AT, checksum(frame));
    }

    boolean matches(ByteBuffer frame) {
        return frame.getInt(CHECKSUM_AT) == checksum(frame);
    }

    private int checksum(ByteBuffer frame) {
        var crc = new CRC32C();
        crc.update(frame.slice(VERSION_AT, usedBytes - VERSION_AT));
        return (int) crc.getValue();
    }
}
