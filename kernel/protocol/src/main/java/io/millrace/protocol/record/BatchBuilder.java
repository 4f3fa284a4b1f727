package io.millrace.protocol.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds one batch, at base offset 0, as a producer would send it. Owned by one thread. */
public final class BatchBuilder {
    private final Scratch records = new Scratch();
    // A record's length and its header count come before its headers, so the newest record waits here.
    private final Scratch openFields = new Scratch();
    private final Scratch openHeaders = new Scratch();
    private int openHeaderCount;

    private Compression compression = Compression.NONE;
    private int flags;
    private long producerId = BatchView.NO_PRODUCER_ID;
    private short producerEpoch = BatchView.NO_PRODUCER_EPOCH;
    private int baseSequence = BatchView.NO_SEQUENCE;
    private long baseTimestamp;
    private long maxTimestamp = BatchView.NO_TIMESTAMP;
    private int recordCount;

    public BatchBuilder compression(Compression compression) {
        this.compression = compression;
        return this;
    }

    public BatchBuilder producer(long id, short epoch, int baseSequence) {
        this.producerId = id;
        this.producerEpoch = epoch;
        this.baseSequence = baseSequence;
        return this;
    }

    public BatchBuilder transactional() {
        flags |= BatchView.TRANSACTIONAL_FLAG;
        return this;
    }

    public BatchBuilder control() {
        flags |= BatchView.CONTROL_FLAG;
        return this;
    }

    public BatchBuilder add(long timestamp, byte @Nullable [] key, byte @Nullable [] value) {
        closeRecord();
        if (recordCount == 0) {
            baseTimestamp = timestamp;
        }
        maxTimestamp = Math.max(maxTimestamp, timestamp);
        openFields.write(0); // The attributes, none of which is defined.
        writeZigZag(openFields, timestamp - baseTimestamp);
        writeZigZag(openFields, recordCount++);
        writeField(openFields, key);
        writeField(openFields, value);
        return this;
    }

    /** Gives a header to the record that was just added. */
    public BatchBuilder header(String key, byte @Nullable [] value) {
        if (openFields.size() == 0) {
            throw new IllegalStateException("A header belongs to a record. Call add first.");
        }
        writeField(openHeaders, key.getBytes(UTF_8));
        writeField(openHeaders, value);
        openHeaderCount++;
        return this;
    }

    /** Returns a new heap buffer that holds exactly the batch. */
    public ByteBuffer build() {
        if (recordCount == 0) {
            throw new IllegalStateException("A batch needs a record. Call add first.");
        }
        closeRecord();
        Scratch out = new Scratch();
        out.write(new byte[BatchView.HEADER_BYTES], 0, BatchView.HEADER_BYTES);
        compression.deflate(records, out);
        ByteBuffer batch = ByteBuffer.wrap(Arrays.copyOf(out.array(), out.size()));
        new BatchView()
                .wrap(batch, 0)
                .begin(recordCount, baseTimestamp, producerId, producerEpoch, baseSequence)
                .seal(out.size(), compression.id() | flags, maxTimestamp);
        return batch;
    }

    private void closeRecord() {
        if (openFields.size() == 0) {
            return;
        }
        writeZigZag(openFields, openHeaderCount);
        writeZigZag(records, (long) openFields.size() + openHeaders.size());
        records.write(openFields.array(), 0, openFields.size());
        records.write(openHeaders.array(), 0, openHeaders.size());
        openFields.clear();
        openHeaders.clear();
        openHeaderCount = 0;
    }

    private static void writeField(Scratch out, byte @Nullable [] bytes) {
        writeZigZag(out, bytes == null ? -1 : bytes.length);
        if (bytes != null) {
            out.write(bytes, 0, bytes.length);
        }
    }

    private static void writeZigZag(Scratch out, long value) {
        out.reserve(Varints.size(value));
        out.advance(Varints.write(out.array(), out.size(), value) - out.size());
    }
}
