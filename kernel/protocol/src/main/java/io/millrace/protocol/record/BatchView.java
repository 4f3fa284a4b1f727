package io.millrace.protocol.record;

import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import java.nio.ByteBuffer;
import java.util.function.ObjIntConsumer;
import java.util.zip.CRC32C;

/**
 * A view of one batch in a big-endian buffer, whose position and limit it never changes. It checks nothing, and only
 * {@link #hasValidChecksum} and {@link #copyTo} need more than the header. One per thread; stale after the next wrap.
 */
public final class BatchView {
    public static final int HEADER_BYTES = 61;
    /** The base offset and the length field, which are all that {@link #sizeInBytes} needs. */
    public static final int PREFIX_BYTES = 12;

    public static final byte MAGIC = 2;
    public static final long NO_PRODUCER_ID = -1;
    public static final short NO_PRODUCER_EPOCH = -1;
    public static final int NO_SEQUENCE = -1;
    public static final int NO_LEADER_EPOCH = -1;
    public static final long NO_TIMESTAMP = -1;

    static final int LOG_APPEND_TIME_FLAG = 0x08;
    static final int TRANSACTIONAL_FLAG = 0x10;
    static final int CONTROL_FLAG = 0x20;
    private static final int COMPRESSION_MASK = 0x07;

    private static final int BASE_OFFSET_AT = 0;
    private static final int LENGTH_AT = 8;
    private static final int LEADER_EPOCH_AT = 12;
    private static final int MAGIC_AT = 16;
    private static final int CHECKSUM_AT = 17;
    private static final int ATTRIBUTES_AT = 21;
    private static final int LAST_OFFSET_DELTA_AT = 23;
    private static final int BASE_TIMESTAMP_AT = 27;
    private static final int MAX_TIMESTAMP_AT = 35;
    private static final int PRODUCER_ID_AT = 43;
    private static final int PRODUCER_EPOCH_AT = 51;
    private static final int BASE_SEQUENCE_AT = 53;
    private static final int RECORD_COUNT_AT = 57;

    static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

    private ByteBuffer bytes = NOTHING;
    private int start;

    public BatchView wrap(ByteBuffer bytes, int start) {
        this.bytes = bytes;
        this.start = start;
        return this;
    }

    public ByteBuffer buffer() {
        return bytes;
    }

    public int start() {
        return start;
    }

    /** Header included. In unchecked bytes it can be anything, negative too. */
    public int sizeInBytes() {
        return PREFIX_BYTES + bytes.getInt(start + LENGTH_AT);
    }

    public long baseOffset() {
        return bytes.getLong(start + BASE_OFFSET_AT);
    }

    public long lastOffset() {
        return baseOffset() + lastOffsetDelta();
    }

    public int lastOffsetDelta() {
        return bytes.getInt(start + LAST_OFFSET_DELTA_AT);
    }

    public int leaderEpoch() {
        return bytes.getInt(start + LEADER_EPOCH_AT);
    }

    public byte magic() {
        return bytes.get(start + MAGIC_AT);
    }

    /** Throws {@link ApiException} if the header names no known codec. */
    public Compression compression() {
        int id = attributes() & COMPRESSION_MASK;
        Compression compression = Compression.byId(id);
        if (compression == null) {
            throw new ApiException(
                    ErrorCode.UNSUPPORTED_COMPRESSION_TYPE,
                    "The batch names the unknown codec %d. Use gzip, snappy, lz4, zstd or none.".formatted(id));
        }
        return compression;
    }

    public boolean isTransactional() {
        return (attributes() & TRANSACTIONAL_FLAG) != 0;
    }

    public boolean isControl() {
        return (attributes() & CONTROL_FLAG) != 0;
    }

    /** If so, {@link #maxTimestamp} is the timestamp of every record. */
    public boolean hasLogAppendTime() {
        return (attributes() & LOG_APPEND_TIME_FLAG) != 0;
    }

    public long baseTimestamp() {
        return bytes.getLong(start + BASE_TIMESTAMP_AT);
    }

    public long maxTimestamp() {
        return bytes.getLong(start + MAX_TIMESTAMP_AT);
    }

    public long producerId() {
        return bytes.getLong(start + PRODUCER_ID_AT);
    }

    public short producerEpoch() {
        return bytes.getShort(start + PRODUCER_EPOCH_AT);
    }

    public int baseSequence() {
        return bytes.getInt(start + BASE_SEQUENCE_AT);
    }

    /** Sequences go from 2147483647 to 0, in the middle of a batch too. */
    public int lastSequence() {
        int base = baseSequence();
        return base == NO_SEQUENCE ? NO_SEQUENCE : (base + lastOffsetDelta()) & Integer.MAX_VALUE;
    }

    public int recordCount() {
        return bytes.getInt(start + RECORD_COUNT_AT);
    }

    /** Also false if the size is impossible, or the batch reaches past the buffer's limit. */
    public boolean hasValidChecksum() {
        int size = sizeInBytes();
        return size >= HEADER_BYTES && size <= bytes.limit() - start && bytes.getInt(start + CHECKSUM_AT) == checksum();
    }

    // The checksum covers neither of these two fields, so the leader stamps them in place.
    public void assignBaseOffset(long offset) {
        bytes.putLong(start + BASE_OFFSET_AT, offset);
    }

    public void assignLeaderEpoch(int epoch) {
        bytes.putInt(start + LEADER_EPOCH_AT, epoch);
    }

    /** Puts the whole batch at the destination's position, and moves that past it. */
    public void copyTo(ByteBuffer destination) {
        int size = sizeInBytes();
        int position = destination.position();
        destination.put(position, bytes, start, size).position(position + size);
    }

    int attributes() {
        return bytes.getShort(start + ATTRIBUTES_AT);
    }

    void assignRecordCount(int count) {
        bytes.putInt(start + RECORD_COUNT_AT, count);
    }

    /** Begins the header of a new batch, at base offset 0. Sealing completes it. */
    public BatchView begin(
            int recordCount, long baseTimestamp, long producerId, short producerEpoch, int baseSequence) {
        bytes.putLong(start + BASE_OFFSET_AT, 0)
                .putInt(start + LEADER_EPOCH_AT, NO_LEADER_EPOCH)
                .put(start + MAGIC_AT, MAGIC)
                .putInt(start + LAST_OFFSET_DELTA_AT, recordCount - 1)
                .putLong(start + BASE_TIMESTAMP_AT, baseTimestamp)
                .putLong(start + PRODUCER_ID_AT, producerId)
                .putShort(start + PRODUCER_EPOCH_AT, producerEpoch)
                .putInt(start + BASE_SEQUENCE_AT, baseSequence)
                .putInt(start + RECORD_COUNT_AT, recordCount);
        return this;
    }

    /**
     * Completes a header whose records lie in several buffers.
     *
     * @param bytesFrom adds all of the batch from a given index on to the checksum
     */
    public void sealScattered(
            int sizeInBytes, Compression compression, long maxTimestamp, ObjIntConsumer<CRC32C> bytesFrom) {
        describe(sizeInBytes, compression.id(), maxTimestamp);
        CRC32C crc = new CRC32C();
        bytesFrom.accept(crc, ATTRIBUTES_AT);
        bytes.putInt(start + CHECKSUM_AT, (int) crc.getValue());
    }

    /** Completes a header whose other fields are set, and whose records follow it. */
    void seal(int sizeInBytes, int attributes, long maxTimestamp) {
        describe(sizeInBytes, attributes, maxTimestamp);
        bytes.putInt(start + CHECKSUM_AT, checksum());
    }

    private void describe(int sizeInBytes, int attributes, long maxTimestamp) {
        bytes.putInt(start + LENGTH_AT, sizeInBytes - PREFIX_BYTES);
        bytes.putShort(start + ATTRIBUTES_AT, (short) attributes);
        bytes.putLong(start + MAX_TIMESTAMP_AT, maxTimestamp);
    }

    private int checksum() {
        CRC32C crc = new CRC32C();
        crc.update(bytes.slice(start + ATTRIBUTES_AT, sizeInBytes() - ATTRIBUTES_AT));
        return (int) crc.getValue();
    }
}
