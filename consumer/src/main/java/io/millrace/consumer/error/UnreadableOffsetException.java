package io.millrace.consumer.error;

import io.millrace.client.error.MillraceException;
import io.millrace.spi.record.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * A partition cannot be read at its position. The records before were delivered, and every poll fails like this until
 * the application calls {@code seek(topicPartition(), resumeOffset())}, seeks elsewhere or pauses the partition.
 */
public abstract sealed class UnreadableOffsetException extends MillraceException
        permits OffsetOutOfRangeException, CorruptRecordException {
    private static final long serialVersionUID = 1;

    private final transient TopicPartition partition;
    private final long offset;
    private final long resumeOffset;

    UnreadableOffsetException(
            TopicPartition partition, long offset, long resumeOffset, String why, @Nullable Throwable cause) {
        super(
                "%s cannot be read at offset %d. %s To go on, seek to %d."
                        .formatted(partition, offset, why, resumeOffset),
                cause);
        this.partition = partition;
        this.offset = offset;
        this.resumeOffset = resumeOffset;
    }

    public TopicPartition topicPartition() {
        return partition;
    }

    public long offset() {
        return offset;
    }

    /** The nearest offset at which reading can go on. */
    public long resumeOffset() {
        return resumeOffset;
    }
}
