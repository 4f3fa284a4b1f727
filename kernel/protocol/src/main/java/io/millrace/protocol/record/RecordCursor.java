package io.millrace.protocol.record;

import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Walks the records of one batch after another, allocating nothing per record. Damaged records give an {@link
 * ApiException}. Owned by one thread.
 *
 * <p>A key, value or header comes as a reused buffer, between its position and limit, valid until the cursor moves.
 */
public final class RecordCursor {
    private static final int NULL_LENGTH = -1;
    private static final int MAX_VARINT_BYTES = 5;
    private static final int MAX_VARLONG_BYTES = 10;

    private static final int KEY_VIEW = 0;
    private static final int VALUE_VIEW = 1;
    private static final int HEADER_KEY_VIEW = 2;
    private static final int HEADER_VALUE_VIEW = 3;

    private final Scratch compressed = new Scratch();
    private final Scratch inflated;
    private final @Nullable ByteBuffer[] views = new ByteBuffer[HEADER_VALUE_VIEW + 1];

    private ByteBuffer bytes = BatchView.NOTHING;
    private int position;
    private int end;
    private long baseOffset;
    private long baseTimestamp;
    private boolean hasLogAppendTime;
    private long maxTimestamp;
    private int recordCount;
    private int recordsRead;

    private int recordStart;
    private int recordEnd;
    private int offsetDelta;
    private long createTime;
    private int keyEnd;
    private int keyLength;
    private int valueEnd;
    private int valueLength;
    private int headersLeft;
    private int headerKeyEnd;
    private int headerKeyLength;
    private int headerValueLength;

    public RecordCursor(int maxInflatedBytes) {
        inflated = new Scratch(maxInflatedBytes);
    }

    /** Moves to just before the first record of a batch, all of which must be in the view's buffer. */
    public RecordCursor wrap(BatchView batch) {
        leaveBatch();
        int from = batch.start() + BatchView.HEADER_BYTES;
        int length = batch.sizeInBytes() - BatchView.HEADER_BYTES;
        if (length < 0 || length > batch.buffer().limit() - from || batch.recordCount() < 0) {
            throw new ApiException(ErrorCode.CORRUPT_MESSAGE, "The batch states an impossible size or record count.");
        }
        Compression compression = batch.compression();
        // Compaction can leave a header without any data, not even a codec's frame.
        if (compression == Compression.NONE || length == 0) {
            walk(batch.buffer(), from, length);
        } else {
            compressed.write(batch.buffer(), from, length);
            compression.inflate(compressed, inflated);
            walk(inflated.contents(), 0, inflated.size());
        }
        baseOffset = batch.baseOffset();
        baseTimestamp = batch.baseTimestamp();
        hasLogAppendTime = batch.hasLogAppendTime();
        maxTimestamp = batch.maxTimestamp();
        recordCount = batch.recordCount();
        return this;
    }

    /** Lets go of the batch and of oversized scratch space. Worth calling on a cursor that is kept. */
    public void clear() {
        leaveBatch();
        walk(BatchView.NOTHING, 0, 0);
    }

    private void leaveBatch() {
        compressed.clear();
        inflated.clear();
        recordEnd = end;
        recordCount = 0;
        recordsRead = 0;
        headersLeft = 0;
    }

    @SuppressWarnings("ReferenceEquality") // The views serve for all batches in one buffer.
    private void walk(ByteBuffer records, int from, int length) {
        if (records != bytes) {
            Arrays.fill(views, null);
        }
        bytes = records;
        recordEnd = from;
        end = from + length;
    }

    /** Moves to the next record, and checks its framing up to the headers. */
    public boolean next() {
        position = recordEnd;
        if ((recordsRead == recordCount) != (position == end)) {
            throw wrongCount();
        }
        if (position == end) {
            return false;
        }
        recordsRead++;
        recordStart = position;
        recordEnd = end; // Bounds the length field itself.
        int length = readLength(1);
        recordEnd = position + length;
        position++; // The attributes, none of which is defined.
        createTime = baseTimestamp + readZigZag(MAX_VARLONG_BYTES);
        offsetDelta = readVarint();
        keyLength = skipField(NULL_LENGTH);
        keyEnd = position;
        valueLength = skipField(NULL_LENGTH);
        valueEnd = position;
        headersLeft = readLength(0);
        return true;
    }

    /** Moves to the record's next header. */
    public boolean nextHeader() {
        if (headersLeft == 0) {
            if (position != recordEnd) {
                throw damaged("is longer than its fields");
            }
            return false;
        }
        headersLeft--;
        headerKeyLength = skipField(0);
        headerKeyEnd = position;
        headerValueLength = skipField(NULL_LENGTH);
        return true;
    }

    /** Moves back to before the record's first header. */
    public void rewindHeaders() {
        position = valueEnd;
        headersLeft = readLength(0);
    }

    public long offset() {
        return baseOffset + offsetDelta;
    }

    public long timestamp() {
        return hasLogAppendTime ? maxTimestamp : createTime;
    }

    public boolean hasKey() {
        return keyLength != NULL_LENGTH;
    }

    public boolean isTombstone() {
        return valueLength == NULL_LENGTH;
    }

    public @Nullable ByteBuffer key() {
        return hasKey() ? view(KEY_VIEW, keyEnd, keyLength) : null;
    }

    public @Nullable ByteBuffer value() {
        return valueLength == NULL_LENGTH ? null : view(VALUE_VIEW, valueEnd, valueLength);
    }

    /** In UTF-8. */
    public ByteBuffer headerKey() {
        return view(HEADER_KEY_VIEW, headerKeyEnd, headerKeyLength);
    }

    public @Nullable ByteBuffer headerValue() {
        return headerValueLength == NULL_LENGTH ? null : view(HEADER_VALUE_VIEW, position, headerValueLength);
    }

    /** The producer's timestamp, even if the batch has the log append time. */
    long createTime() {
        return createTime;
    }

    void copyRecordTo(Scratch out) {
        out.write(bytes, recordStart, recordEnd - recordStart);
    }

    /** All the records of a compressed batch. */
    Scratch inflatedRecords() {
        return inflated;
    }

    private ByteBuffer view(int which, int fieldEnd, int length) {
        ByteBuffer view = views[which];
        if (view == null) {
            view = bytes.duplicate();
            views[which] = view;
        }
        return view.limit(fieldEnd).position(fieldEnd - length);
    }

    /** Moves past a length and that many bytes, and returns the length. */
    private int skipField(int shortest) {
        int length = readLength(shortest);
        position += Math.max(length, 0);
        return length;
    }

    private int readLength(int shortest) {
        int length = readVarint();
        if (length < shortest || length > recordEnd - position) {
            throw badLength(length);
        }
        return length;
    }

    private int readVarint() {
        long value = readZigZag(MAX_VARINT_BYTES);
        if (value != (int) value) {
            throw damaged("has a number that is too large");
        }
        return (int) value;
    }

    private long readZigZag(int maxBytes) {
        long raw = readByte();
        if (raw < 0) {
            raw = (raw & 0x7f) | ((long) readByte() << 7);
            if (raw < 0) {
                raw = readFromThirdByte(raw & 0x3fff, maxBytes);
            }
        }
        return (raw >>> 1) ^ -(raw & 1);
    }

    private long readFromThirdByte(long firstTwo, int maxBytes) {
        long raw = firstTwo;
        for (int index = 2; index < maxBytes; index++) {
            byte next = readByte();
            raw |= (next & 0x7fL) << (7 * index);
            if (next >= 0) {
                return raw;
            }
        }
        throw damaged("has a number that does not end");
    }

    private byte readByte() {
        if (position >= recordEnd) {
            throw damaged("ends in the middle of a field");
        }
        return bytes.get(position++);
    }

    private ApiException wrongCount() {
        return new ApiException(
                ErrorCode.INVALID_RECORD,
                "The batch's header counts %d records, but it holds %s."
                        .formatted(recordCount, position == end ? recordsRead : "more"));
    }

    private ApiException badLength(int length) {
        return damaged("has a length of %d, with %d bytes left".formatted(length, recordEnd - position));
    }

    private ApiException damaged(String problem) {
        return new ApiException(
                ErrorCode.INVALID_RECORD, "Record %d of the batch %s.".formatted(recordsRead - 1, problem));
    }
}
