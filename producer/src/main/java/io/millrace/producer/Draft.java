package io.millrace.producer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.core.OneLine;
import io.millrace.protocol.record.BatchView;
import io.millrace.protocol.record.Varints;
import io.millrace.spi.record.Header;
import io.millrace.spi.record.Headers;
import io.millrace.spi.record.ProducerRecord;
import io.millrace.spi.serializer.ByteSink;
import io.millrace.spi.serializer.SerializationException;
import io.millrace.spi.serializer.Serializer;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One serialized record on its way into a batch. Each sending thread reuses one, and lays the record out in it before
 * it takes a partition's lock, so that little more than one copy happens under that.
 */
final class Draft {
    static final int UNPLACED = -1;

    private static final int NULL_LENGTH = -1;

    /** The length, attributes, timestamp delta and offset delta, which depend on the batch. */
    private static final int MAX_PREFIX_BYTES = 2 * Varints.MAX_INT_BYTES + 1 + Varints.MAX_LONG_BYTES;

    /** A larger value goes from the serializer's array straight into the batch. */
    private static final int MAX_FRAMED_VALUE_BYTES = 256;

    private static final ThreadLocal<Draft> OF_THREAD = ThreadLocal.withInitial(Draft::new);

    private final ByteSink key = new ByteSink();
    private final ByteSink value = new ByteSink();
    private final ByteSink frame = new ByteSink();
    private final Headers spareHeaders = new Headers();
    private boolean borrowed;
    private int keySize;
    private int valueSize;
    private int valueAt;
    private int prefixAt;
    private long timestamp;
    private long nowMillis;

    /** Set once, so that the partitioner is asked once however long the record waits. */
    int partition;

    /** Pages that the sending thread has waited for. */
    int claimedPages;

    /** The thread's own draft, unless a plugin sends from within a send. */
    static Draft borrow() {
        Draft own = OF_THREAD.get();
        Draft draft = own.borrowed ? new Draft() : own;
        draft.borrowed = true;
        return draft;
    }

    void giveBack() {
        key.clear();
        value.clear();
        frame.clear();
        if (!spareHeaders.isEmpty()) {
            spareHeaders.clear();
        }
        borrowed = false;
    }

    /** A draft that shares nothing with this one or with the application. */
    Draft copy() {
        Draft copy = new Draft();
        copy.key.write(key.array(), 0, key.size());
        copy.value.write(value.array(), 0, value.size());
        copy.frame.write(frame.array(), 0, frame.size());
        copy.keySize = keySize;
        copy.valueSize = valueSize;
        copy.valueAt = valueAt;
        copy.timestamp = timestamp;
        copy.nowMillis = nowMillis;
        copy.partition = partition;
        return copy;
    }

    <K, V> void fill(ProducerRecord<K, V> record, Serializer<K> keys, Serializer<V> values, long nowMillis) {
        Integer givenPartition = record.partition();
        Long givenTimestamp = record.timestamp();
        partition = givenPartition == null ? UNPLACED : givenPartition;
        timestamp = givenTimestamp == null ? nowMillis : givenTimestamp;
        this.nowMillis = nowMillis;
        Headers headers = record.hasHeaders() ? record.headers() : spareHeaders;
        String field = "key";
        try {
            // Two call sites, so that the compiler sees one serializer at each.
            K givenKey = record.key();
            keySize = givenKey != null && keys.serializeTo(record.topic(), headers, givenKey, key)
                    ? key.size()
                    : NULL_LENGTH;
            field = "value";
            V givenValue = record.value();
            valueSize = givenValue != null && values.serializeTo(record.topic(), headers, givenValue, value)
                    ? value.size()
                    : NULL_LENGTH;
        } catch (SerializationException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new SerializationException(
                    "The %s of a record for '%s' cannot be serialized: %s. Check %s.serializer."
                            .formatted(field, OneLine.escape(record.topic()), OneLine.describe(e), field),
                    e);
        }
        layOut(headers);
    }

    @Nullable
    ByteBuffer key() {
        return keySize == NULL_LENGTH ? null : key.view();
    }

    int keySize() {
        return keySize;
    }

    int valueSize() {
        return valueSize;
    }

    long timestamp() {
        return timestamp;
    }

    long nowMillis() {
        return nowMillis;
    }

    /** The size of a batch that holds this record alone. */
    long soleBatchBytes() {
        long length = 3 + bodyBytes();
        return BatchView.HEADER_BYTES + Varints.size(length) + length;
    }

    /** Fits the record to a place in a batch, and returns its size there. */
    int place(long timestampDelta, int offsetDelta) {
        int deltaBytes = 1 + Varints.size(timestampDelta) + Varints.size(offsetDelta);
        int length = deltaBytes + (int) bodyBytes();
        int lengthBytes = Varints.size(length);
        byte[] bytes = frame.array();
        prefixAt = MAX_PREFIX_BYTES - deltaBytes - lengthBytes;
        int at = Varints.write(bytes, prefixAt, length);
        bytes[at] = 0; // The attributes, none of which is defined.
        Varints.write(bytes, Varints.write(bytes, at + 1, timestampDelta), offsetDelta);
        return lengthBytes + length;
    }

    /** Adds the record as it was last placed. */
    void addTo(PagedBytes batch) {
        if (valueSize <= MAX_FRAMED_VALUE_BYTES) {
            batch.add(frame.array(), prefixAt, frame.size() - prefixAt);
        } else {
            batch.add(frame.array(), prefixAt, valueAt - prefixAt);
            batch.add(value.array(), 0, valueSize);
            batch.add(frame.array(), valueAt, frame.size() - valueAt);
        }
    }

    private long bodyBytes() {
        return (long) frame.size() - MAX_PREFIX_BYTES + (valueSize > MAX_FRAMED_VALUE_BYTES ? valueSize : 0);
    }

    private void layOut(Headers headers) {
        int keyBytes = Math.max(keySize, 0);
        int framedValueBytes = valueSize > MAX_FRAMED_VALUE_BYTES ? 0 : Math.max(valueSize, 0);
        byte[] bytes = frame.reserve(MAX_PREFIX_BYTES + 3 * Varints.MAX_INT_BYTES + keyBytes + framedValueBytes);
        int keyAt = Varints.write(bytes, MAX_PREFIX_BYTES, keySize);
        System.arraycopy(key.array(), 0, bytes, keyAt, keyBytes);
        valueAt = Varints.write(bytes, keyAt + keyBytes, valueSize);
        System.arraycopy(value.array(), 0, bytes, valueAt, framedValueBytes);
        frame.advance(Varints.write(bytes, valueAt + framedValueBytes, headers.size()));
        for (int i = 0; i < headers.size(); i++) {
            Header header = headers.get(i);
            addField(header.key().getBytes(UTF_8));
            addField(header.value());
        }
    }

    private void addField(byte @Nullable [] bytes) {
        int start = frame.size();
        frame.advance(
                Varints.write(frame.reserve(Varints.MAX_INT_BYTES), start, bytes == null ? NULL_LENGTH : bytes.length)
                        - start);
        if (bytes != null) {
            frame.write(bytes);
        }
    }
}
