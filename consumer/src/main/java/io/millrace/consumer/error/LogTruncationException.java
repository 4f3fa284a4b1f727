package io.millrace.consumer.error;

import io.millrace.spi.record.TopicPartition;

/** Records that were already read are no longer in the log, and others may have taken their offsets. */
public final class LogTruncationException extends OffsetOutOfRangeException {
    private static final long serialVersionUID = 1;

    public LogTruncationException(TopicPartition partition, long offset, long resumeOffset) {
        super(partition, offset, resumeOffset, "The log was truncated, and no longer holds all that was read of it.");
    }
}
