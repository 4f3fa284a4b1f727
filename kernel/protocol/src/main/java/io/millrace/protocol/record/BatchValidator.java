package io.millrace.protocol.record;

import static io.millrace.protocol.ErrorCode.CORRUPT_MESSAGE;
import static io.millrace.protocol.ErrorCode.INVALID_RECORD;
import static io.millrace.protocol.ErrorCode.INVALID_TIMESTAMP;
import static io.millrace.protocol.ErrorCode.MESSAGE_TOO_LARGE;
import static io.millrace.protocol.record.BatchView.HEADER_BYTES;
import static io.millrace.protocol.record.BatchView.NO_PRODUCER_ID;
import static io.millrace.protocol.record.BatchView.NO_TIMESTAMP;

import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import java.nio.ByteBuffer;
import java.util.Objects;

/** Checks what a client sent for one partition, and makes it fit to store. One per thread. */
public final class BatchValidator {
    /** Of a message in format 0, the smallest that any format has. */
    private static final int SMALLEST_BYTES = 26;

    private final BatchView batch = new BatchView();
    private final RecordCursor cursor;
    private final Scratch recompressed = new Scratch();
    private long inflatedBytes;

    public BatchValidator(int maxInflatedBytes) {
        cursor = new RecordCursor(maxInflatedBytes);
    }

    /** How much it has inflated so far, also for batches that it refused. */
    public long inflatedBytes() {
        return inflatedBytes;
    }

    /**
     * Reads every record once, and rewrites the checksum only if the header had to change.
     *
     * @param records from position to limit, neither of which moves; the header may be corrected in place
     * @return the batch to store, in {@code records} unless it was recompressed; valid until the next call
     * @throws ApiException with the code to answer
     */
    public BatchView validate(ByteBuffer records, BatchRules rules, long nowMillis) {
        recompressed.clear();
        batch.wrap(records, records.position());
        checkFraming(records.remaining());
        checkSize(batch.sizeInBytes(), rules, "as sent");
        if (!batch.hasValidChecksum()) {
            throw refusal(CORRUPT_MESSAGE, "The batch's checksum is wrong, so it was damaged on the way.");
        }
        checkHeader(rules);
        checkProducer();
        try {
            long maxCreateTime = checkRecords(rules, nowMillis);
            normalize(rules, rules.logAppendTime() ? nowMillis : maxCreateTime);
            return batch;
        } finally {
            inflatedBytes += cursor.inflatedRecords().size();
            cursor.clear();
        }
    }

    private void checkFraming(int sentBytes) {
        if (sentBytes < BatchView.PREFIX_BYTES || batch.sizeInBytes() > sentBytes) {
            throw refusal(INVALID_RECORD, "The %d bytes for this partition hold no whole batch.", sentBytes);
        }
        int size = batch.sizeInBytes();
        if (size < SMALLEST_BYTES) {
            throw refusal(CORRUPT_MESSAGE, "The batch states the impossible size %d.", size);
        }
        byte magic = batch.magic();
        if (magic != BatchView.MAGIC) {
            throw refusal(
                    magic == 0 || magic == 1 ? INVALID_RECORD : CORRUPT_MESSAGE,
                    "The records have format %d, but only 2 is accepted. Use a client for Kafka 0.11 or later.",
                    magic);
        }
        if (size < sentBytes) {
            throw refusal(
                    INVALID_RECORD,
                    "%d bytes follow the batch. Send exactly one batch for each partition.",
                    sentBytes - size);
        }
    }

    private static void checkSize(int size, BatchRules rules, String stage) {
        if (size > rules.maxBatchBytes()) {
            throw refusal(
                    MESSAGE_TOO_LARGE,
                    "The batch has %d bytes %s, and the limit is %d. Send less, or raise the topic's max.message.bytes.",
                    size,
                    stage,
                    rules.maxBatchBytes());
        }
    }

    private void checkHeader(BatchRules rules) {
        if (batch.baseOffset() != 0) {
            throw refusal(INVALID_RECORD, "The batch's base offset is %d. A client must send 0.", batch.baseOffset());
        }
        if (batch.recordCount() <= 0 || batch.lastOffsetDelta() != batch.recordCount() - 1) {
            throw refusal(
                    INVALID_RECORD,
                    "The batch counts %d records, with a last offset delta of %d. It needs one or more, numbered from 0.",
                    batch.recordCount(),
                    batch.lastOffsetDelta());
        }
        if (batch.isControl()) {
            throw refusal(INVALID_RECORD, "The batch has the control flag, which only a broker may set.");
        }
        // Elsewhere the flag is just cleared, as Kafka does, so that a mirror can pass batches on.
        if (batch.hasLogAppendTime() && rules.logAppendTime()) {
            throw refusal(INVALID_TIMESTAMP, "The batch has the log append time flag, which only a broker may set.");
        }
    }

    private void checkProducer() {
        if (batch.producerId() == NO_PRODUCER_ID) {
            if (batch.isTransactional()) {
                throw refusal(INVALID_RECORD, "The batch is transactional, but has no producer id.");
            }
        } else if (batch.producerId() < 0 || batch.producerEpoch() < 0 || batch.baseSequence() < 0) {
            throw refusal(
                    INVALID_RECORD,
                    "The batch has producer id %d, epoch %d and sequence %d. None of them may be negative.",
                    batch.producerId(),
                    batch.producerEpoch(),
                    batch.baseSequence());
        }
    }

    /** Returns the highest timestamp. */
    private long checkRecords(BatchRules rules, long nowMillis) {
        boolean keyRequired = rules.keyRequired();
        long earliest = rules.logAppendTime() ? Long.MIN_VALUE : nowMillis - rules.timestampBeforeMaxMillis();
        long latest = rules.logAppendTime() ? Long.MAX_VALUE : saturatedSum(nowMillis, rules.timestampAfterMaxMillis());
        long highest = NO_TIMESTAMP;
        cursor.wrap(batch);
        for (int index = 0; cursor.next(); index++) {
            while (cursor.nextHeader()) {
                // Moving checks the framing, and there is nothing else to check.
            }
            if (cursor.offset() != index) {
                throw refusal(
                        INVALID_RECORD,
                        "Record %d of the batch has the offset delta %d. They must count up from 0.",
                        index,
                        cursor.offset());
            }
            if (keyRequired && !cursor.hasKey()) {
                throw refusal(
                        INVALID_RECORD, "Record %d of the batch has no key, which a compacted topic needs.", index);
            }
            long timestamp = cursor.createTime();
            if ((timestamp < earliest || timestamp > latest) && timestamp != NO_TIMESTAMP) {
                throw outOfRange(index, timestamp, nowMillis);
            }
            highest = Math.max(highest, timestamp);
        }
        return highest;
    }

    private static long saturatedSum(long value, long nonNegative) {
        long sum = value + nonNegative;
        return sum < value ? Long.MAX_VALUE : sum;
    }

    /** Leaves only the attributes that a client may set, so that it cannot forge a delete horizon, for one. */
    private void normalize(BatchRules rules, long maxTimestamp) {
        Compression sent = batch.compression();
        Compression target = Objects.requireNonNullElse(rules.targetCompression(), sent);
        int attributes = target.id()
                | (batch.attributes() & BatchView.TRANSACTIONAL_FLAG)
                | (rules.logAppendTime() ? BatchView.LOG_APPEND_TIME_FLAG : 0);
        if (target != sent) {
            recompress(sent, target);
            checkSize(recompressed.size(), rules, "in the topic's codec");
            batch.wrap(recompressed.contents(), 0).seal(recompressed.size(), attributes, maxTimestamp);
        } else if (attributes != batch.attributes() || maxTimestamp != batch.maxTimestamp()) {
            batch.seal(batch.sizeInBytes(), attributes, maxTimestamp);
        }
    }

    private void recompress(Compression sent, Compression target) {
        Scratch records = cursor.inflatedRecords();
        if (sent == Compression.NONE) {
            records.write(batch.buffer(), batch.start() + HEADER_BYTES, batch.sizeInBytes() - HEADER_BYTES);
        }
        recompressed.write(batch.buffer(), batch.start(), HEADER_BYTES);
        target.deflate(records, recompressed);
    }

    private static ApiException outOfRange(int index, long timestamp, long nowMillis) {
        return refusal(
                INVALID_TIMESTAMP,
                "Record %d of the batch has the timestamp %d, too far from the broker's time %d."
                        + " Check the producer's clock, or raise the topic's message.timestamp.%s.max.ms.",
                index,
                timestamp,
                nowMillis,
                timestamp < nowMillis ? "before" : "after");
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
    private static ApiException refusal(ErrorCode error, String format, Object... arguments) {
        return new ApiException(error, format.formatted(arguments));
    }
}
