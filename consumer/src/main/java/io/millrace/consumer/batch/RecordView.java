package io.millrace.consumer.batch;

import io.millrace.protocol.record.RecordCursor;
import io.millrace.spi.record.TimestampType;
import io.millrace.spi.record.TopicPartition;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One record after another, read where the network left them. The view and its buffers are valid only during the call
 * that is given them, and only on its thread: copy what you keep. A buffer holds its field between position and limit,
 * which may be moved; its bytes must not be changed.
 */
public final class RecordView {
    private final RecordCursor cursor;
    private TopicPartition partition = new TopicPartition("", 0);
    private TimestampType timestampType = TimestampType.NO_TIMESTAMP_TYPE;
    private int leaderEpoch;

    RecordView(RecordCursor cursor) {
        this.cursor = cursor;
    }

    void enterBatch(TopicPartition partition, TimestampType timestampType, int leaderEpoch) {
        this.partition = partition;
        this.timestampType = timestampType;
        this.leaderEpoch = leaderEpoch;
    }

    /** Unlike the view, this may be kept. */
    public TopicPartition topicPartition() {
        return partition;
    }

    public String topic() {
        return partition.topic();
    }

    public int partition() {
        return partition.partition();
    }

    public long offset() {
        return cursor.offset();
    }

    /** In milliseconds since 1970. */
    public long timestamp() {
        return cursor.timestamp();
    }

    public TimestampType timestampType() {
        return timestampType;
    }

    /** Negative if the batch has none. */
    public int leaderEpoch() {
        return leaderEpoch;
    }

    public @Nullable ByteBuffer key() {
        return cursor.key();
    }

    /** Null for a tombstone. */
    public @Nullable ByteBuffer value() {
        return cursor.value();
    }

    /** Moves to the record's first or next header. False if there is none. */
    public boolean nextHeader() {
        return cursor.nextHeader();
    }

    /** In UTF-8. Only after {@link #nextHeader} gave true. */
    public ByteBuffer headerKey() {
        return cursor.headerKey();
    }

    /** Only after {@link #nextHeader} gave true. */
    public @Nullable ByteBuffer headerValue() {
        return cursor.headerValue();
    }
}
