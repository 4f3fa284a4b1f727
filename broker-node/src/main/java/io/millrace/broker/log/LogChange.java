package io.millrace.broker.log;

import io.millrace.broker.journal.JournalEntry;
import io.millrace.protocol.record.BatchView;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One change to one log, as the journal holds it. A log applies it the same way live and in replay.
 *
 * @param value what the kind says
 * @param batch for {@link Kind#APPEND}, with its offset and leader epoch in place
 */
record LogChange(LogId log, Kind kind, long value, @Nullable BatchView batch) implements JournalEntry {
    private static final int HEADER_BYTES = 29;
    private static final Kind[] KINDS = Kind.values();

    /** Stored by ordinal: add new kinds at the end. */
    @SuppressWarnings("EnumOrdinal")
    enum Kind {
        CREATE,
        /** The value is the time of the append. */
        APPEND,
        /** Begins a new segment. */
        ROLL,
        /** The value is the leader epoch. */
        BEGIN_EPOCH,
        /** The value is the new start offset. */
        DELETE_BEFORE,
        DELETE;

        byte code() {
            return (byte) ordinal();
        }
    }

    static LogChange read(ByteBuffer bytes) {
        Kind kind = KINDS[bytes.get()];
        var log = new LogId(new UUID(bytes.getLong(), bytes.getLong()), bytes.getInt());
        long value = bytes.getLong();
        return new LogChange(log, kind, value, kind == Kind.APPEND ? new BatchView().wrap(bytes, HEADER_BYTES) : null);
    }

    @Override
    public int sizeInBytes() {
        return HEADER_BYTES + (batch == null ? 0 : batch.sizeInBytes());
    }

    @Override
    public void writeTo(ByteBuffer buffer) {
        buffer.put(kind.code())
                .putLong(log.topicId().getMostSignificantBits())
                .putLong(log.topicId().getLeastSignificantBits())
                .putInt(log.partition())
                .putLong(value);
        if (batch != null) {
            batch.copyTo(buffer);
        }
    }
}
