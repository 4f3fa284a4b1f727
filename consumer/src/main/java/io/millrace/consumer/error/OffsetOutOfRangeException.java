package io.millrace.consumer.error;

import io.millrace.spi.record.TopicPartition;

/** The position lies outside the log: most often, retention deleted records before they were read. */
public sealed class OffsetOutOfRangeException extends UnreadableOffsetException permits LogTruncationException {
    private static final long serialVersionUID = 1;

    public OffsetOutOfRangeException(TopicPartition partition, long offset, long resumeOffset) {
        this(
                partition,
                offset,
                resumeOffset,
                offset < resumeOffset
                        ? "Offsets %d to %d were deleted before they were read.".formatted(offset, resumeOffset - 1)
                        : "The log ends before it.");
    }

    OffsetOutOfRangeException(TopicPartition partition, long offset, long resumeOffset, String why) {
        super(partition, offset, resumeOffset, why, null);
    }
}
