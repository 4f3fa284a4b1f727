package io.millrace.protocol;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.util.ReferenceCountUtil;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Appends messages to a buffer, and notes where parts that are not copied into it belong. Owned by one thread.
 *
 * <p>{@code compact} has the meaning that it has in {@link WireReader}.
 */
public final class WireWriter {
    /** In UTF-8. A longer string cannot be written in any version. */
    public static final int MAX_STRING_BYTES = Short.MAX_VALUE;

    private record Splice(int bufferIndex, Object part) {}

    private final ByteBuf buffer;
    private @Nullable Queue<Splice> splices;
    private int splicedBytes;

    public WireWriter(ByteBuf buffer) {
        this.buffer = buffer;
    }

    public static void checkVersion(String messageName, short version, int lowest, int highest) {
        if (version < lowest || version > highest) {
            throw new IllegalArgumentException(WireReader.noSuchVersion(messageName, version, lowest, highest));
        }
    }

    public ByteBuf buffer() {
        return buffer;
    }

    /** Takes over a {@code FileRegion} or {@code ByteBuf} that is to be sent at the current position. */
    public void splice(Object part, int sizeInBytes) {
        if (splices == null) {
            splices = new ArrayDeque<>();
        }
        splices.add(new Splice(buffer.writerIndex(), part));
        splicedBytes = Math.addExact(splicedBytes, sizeInBytes);
    }

    /** The buffer's readable bytes and the spliced parts together. */
    public int sizeInBytes() {
        return Math.addExact(buffer.readableBytes(), splicedBytes);
    }

    /**
     * Hands over the buffer, cut around the spliced parts, and those parts, in the order of the wire. The consumer owns
     * what it was given, even if it throws; the rest is then released.
     */
    public void drainTo(Consumer<Object> parts) {
        if (splices == null) {
            parts.accept(buffer);
            return;
        }
        try {
            for (Splice next = splices.peek(); next != null; next = splices.peek()) {
                drainBufferTo(next.bufferIndex(), parts);
                parts.accept(splices.remove().part());
            }
            drainBufferTo(buffer.writerIndex(), parts);
        } finally {
            release();
        }
    }

    private void drainBufferTo(int index, Consumer<Object> parts) {
        if (index > buffer.readerIndex()) {
            parts.accept(buffer.readRetainedSlice(index - buffer.readerIndex()));
        }
    }

    /** Releases the buffer and the spliced parts, in place of {@link #drainTo}. */
    public void release() {
        buffer.release();
        while (splices != null && !splices.isEmpty()) {
            ReferenceCountUtil.release(splices.remove().part());
        }
    }

    public void writeBool(boolean value) {
        buffer.writeBoolean(value);
    }

    /** Says whether a nullable struct follows. */
    public void writePresence(boolean present) {
        buffer.writeByte(present ? 1 : -1);
    }

    public void writeInt8(byte value) {
        buffer.writeByte(value);
    }

    public void writeInt16(short value) {
        buffer.writeShort(value);
    }

    public void writeUint16(int value) {
        if (value >>> Short.SIZE != 0) {
            throw new IllegalArgumentException("%d does not fit a field that holds 0 to 65535.".formatted(value));
        }
        buffer.writeShort(value);
    }

    public void writeInt32(int value) {
        buffer.writeInt(value);
    }

    public void writeInt64(long value) {
        buffer.writeLong(value);
    }

    public void writeFloat64(double value) {
        buffer.writeDouble(value);
    }

    public void writeUuid(UUID value) {
        buffer.writeLong(value.getMostSignificantBits()).writeLong(value.getLeastSignificantBits());
    }

    public void writeUnsignedVarint(int value) {
        int rest = value;
        while ((rest & ~0x7f) != 0) {
            buffer.writeByte(rest | 0x80);
            rest >>>= 7;
        }
        buffer.writeByte(rest);
    }

    public void writeString(String value, boolean compact) {
        int length = ByteBufUtil.utf8Bytes(value);
        if (length > MAX_STRING_BYTES) {
            throw new IllegalArgumentException(
                    "A string has %d bytes, and the limit is %d.".formatted(length, MAX_STRING_BYTES));
        }
        writeStringLength(length, compact);
        ByteBufUtil.reserveAndWriteUtf8(buffer, value, length);
    }

    public void writeNullableString(@Nullable String value, boolean compact) {
        if (value == null) {
            writeStringLength(-1, compact);
        } else {
            writeString(value, compact);
        }
    }

    private void writeStringLength(int length, boolean compact) {
        if (compact) {
            writeUnsignedVarint(length + 1);
        } else {
            buffer.writeShort(length);
        }
    }

    public void writeBytes(byte[] value, boolean compact) {
        writeArrayLength(value.length, compact);
        buffer.writeBytes(value);
    }

    public void writeNullableBytes(byte @Nullable [] value, boolean compact) {
        if (value == null) {
            writeArrayLength(-1, compact);
        } else {
            writeBytes(value, compact);
        }
    }

    public void writeRecords(Records records, boolean compact) {
        int promisedBytes = records.sizeInBytes();
        writeArrayLength(promisedBytes, compact);
        int sizeBefore = sizeInBytes();
        records.writeTo(this);
        int writtenBytes = sizeInBytes() - sizeBefore;
        if (writtenBytes != promisedBytes) {
            throw new IllegalStateException(
                    "Records promised %d bytes, but wrote %d.".formatted(promisedBytes, writtenBytes));
        }
    }

    /** Takes -1 for null. */
    public void writeArrayLength(int length, boolean compact) {
        if (compact) {
            writeUnsignedVarint(length + 1);
        } else {
            buffer.writeInt(length);
        }
    }

    /** Pass the result to {@link #endTaggedField} once the value is written. */
    public int beginTaggedField(int tag) {
        writeUnsignedVarint(tag);
        buffer.writeByte(0); // The size, which nearly always fits one byte.
        return buffer.writerIndex();
    }

    public void endTaggedField(int valueStart) {
        int size = buffer.writerIndex() - valueStart;
        if (size <= Byte.MAX_VALUE) {
            buffer.setByte(valueStart - 1, size);
            return;
        }
        byte[] value = ByteBufUtil.getBytes(buffer, valueStart, size);
        buffer.writerIndex(valueStart - 1);
        writeUnsignedVarint(size);
        buffer.writeBytes(value);
    }
}
