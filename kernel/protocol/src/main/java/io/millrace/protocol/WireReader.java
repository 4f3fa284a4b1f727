package io.millrace.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Reads one untrusted message from a buffer, moving its reader index. Whatever the bytes are, it throws only {@link
 * MalformedMessageException}, and checks each length before it allocates. Owned by one thread.
 *
 * <p>A {@code compact} length is an unsigned varint of the length plus one, as flexible versions have it.
 */
public final class WireReader {
    /** Over all arrays of a message. An element of one byte can become an object of fifty. */
    public static final int DEFAULT_MAX_ARRAY_ELEMENTS = 1_000_000;

    private static final int NULL_LENGTH = -1;
    private static final int REPLACEMENT_CHARACTER_BYTES = 3;

    private final ByteBuf buffer;
    private final int maxArrayElements;
    private int arrayElements;
    /** Of the message, or of the tagged field that is being read. */
    private int end;

    public WireReader(ByteBuf buffer) {
        this(buffer, DEFAULT_MAX_ARRAY_ELEMENTS);
    }

    public WireReader(ByteBuf buffer, int maxArrayElements) {
        this.buffer = buffer;
        this.maxArrayElements = maxArrayElements;
        this.end = buffer.writerIndex();
    }

    public static void checkVersion(String messageName, short version, int lowest, int highest) {
        if (version < lowest || version > highest) {
            throw new MalformedMessageException(noSuchVersion(messageName, version, lowest, highest));
        }
    }

    static String noSuchVersion(String messageName, short version, int lowest, int highest) {
        return "%s has no version %d. Use %d to %d.".formatted(messageName, version, lowest, highest);
    }

    public boolean readBool() {
        return readInt8() != 0;
    }

    /** Whether a nullable struct follows. */
    public boolean readPresence() {
        return readInt8() >= 0;
    }

    public byte readInt8() {
        require(Byte.BYTES);
        return buffer.readByte();
    }

    public short readInt16() {
        require(Short.BYTES);
        return buffer.readShort();
    }

    public int readUint16() {
        return Short.toUnsignedInt(readInt16());
    }

    public int readInt32() {
        require(Integer.BYTES);
        return buffer.readInt();
    }

    public long readInt64() {
        require(Long.BYTES);
        return buffer.readLong();
    }

    public double readFloat64() {
        return Double.longBitsToDouble(readInt64());
    }

    public UUID readUuid() {
        return new UUID(readInt64(), readInt64());
    }

    /** Never negative: lengths, counts and tags all fit in 31 bits. */
    public int readUnsignedVarint() {
        byte first = readInt8();
        return first >= 0 ? first : readRestOfVarint(first);
    }

    private int readRestOfVarint(byte first) {
        long value = first & 0x7f;
        for (int shift = 7; shift < Integer.SIZE; shift += 7) {
            byte next = readInt8();
            value |= (next & 0x7fL) << shift;
            if (next >= 0 && value <= Integer.MAX_VALUE) {
                return (int) value;
            }
        }
        throw malformed("a varint has more than 31 bits");
    }

    public String readString(boolean compact) {
        String value = readNullableString(compact);
        if (value == null) {
            throw unexpectedNull("a string");
        }
        return value;
    }

    public @Nullable String readNullableString(boolean compact) {
        int length = checkLength(compact ? readUnsignedVarint() - 1 : readInt16());
        if (length <= 0) {
            return length == 0 ? "" : null;
        }
        if (length > WireWriter.MAX_STRING_BYTES) {
            throw stringTooLong(length);
        }
        String value = buffer.readString(length, UTF_8);
        // Invalid UTF-8 grows when decoded, and what was read must be fit to write back.
        if (length > WireWriter.MAX_STRING_BYTES / REPLACEMENT_CHARACTER_BYTES
                && ByteBufUtil.utf8Bytes(value) > WireWriter.MAX_STRING_BYTES) {
            throw stringTooLong(ByteBufUtil.utf8Bytes(value));
        }
        return value;
    }

    public byte[] readBytes(boolean compact) {
        byte[] value = readNullableBytes(compact);
        if (value == null) {
            throw unexpectedNull("a bytes field");
        }
        return value;
    }

    public byte @Nullable [] readNullableBytes(boolean compact) {
        int length = readLength(compact);
        if (length <= 0) {
            return length == 0 ? Defaults.NO_BYTES : null;
        }
        byte[] value = new byte[length];
        buffer.readBytes(value);
        return value;
    }

    /** Gives {@link BufferRecords} over an unretained slice, and {@link Records#EMPTY} for null. */
    public Records readRecords(boolean compact) {
        int length = readLength(compact);
        return length <= 0 ? Records.EMPTY : new BufferRecords(buffer.readSlice(length));
    }

    public int readArrayLength(boolean compact) {
        int length = readNullableArrayLength(compact);
        if (length == NULL_LENGTH) {
            throw unexpectedNull("an array");
        }
        return length;
    }

    /** Returns -1 for null. */
    public int readNullableArrayLength(boolean compact) {
        int length = readLength(compact); // Every element takes at least a byte.
        if (length > maxArrayElements - arrayElements) {
            throw malformed(
                    "it has more than %d array elements. Split it into smaller messages".formatted(maxArrayElements));
        }
        arrayElements += Math.max(length, 0);
        return length;
    }

    public void skipTaggedFields() {
        for (int left = readUnsignedVarint(); left > 0; left--) {
            readUnsignedVarint();
            endTaggedField(beginTaggedField());
        }
    }

    /** Reads a tagged field's size, and confines reading to it. Pass the result to {@link #endTaggedField}. */
    public int beginTaggedField() {
        int size = checkLength(readUnsignedVarint());
        int outerEnd = end;
        end = buffer.readerIndex() + size;
        return outerEnd;
    }

    /** Skips what is left of the tagged field. */
    public void endTaggedField(int outerEnd) {
        buffer.readerIndex(end);
        end = outerEnd;
    }

    private int readLength(boolean compact) {
        return checkLength(compact ? readUnsignedVarint() - 1 : readInt32());
    }

    private int checkLength(int length) {
        if (length < NULL_LENGTH || length > remaining()) {
            throw badLength(length);
        }
        return length;
    }

    private void require(int bytes) {
        if (bytes > remaining()) {
            throw malformed("it ends in the middle of a field");
        }
    }

    private int remaining() {
        return end - buffer.readerIndex();
    }

    private MalformedMessageException badLength(int length) {
        return malformed("a length is %d, with %d bytes left".formatted(length, remaining()));
    }

    private MalformedMessageException stringTooLong(int length) {
        return malformed("a string has %d bytes, and the limit is %d".formatted(length, WireWriter.MAX_STRING_BYTES));
    }

    private MalformedMessageException unexpectedNull(String what) {
        return malformed(what + " is null, which this version does not allow");
    }

    private MalformedMessageException malformed(String cause) {
        return new MalformedMessageException(
                "Malformed message at byte %d: %s.".formatted(buffer.readerIndex(), cause));
    }
}
