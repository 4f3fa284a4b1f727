package io.millrace.consumer.error;

import io.millrace.spi.record.TopicPartition;

/** A batch is damaged. The next poll fetches it again, which helps if the damage was done on the way. */
public final class CorruptRecordException extends UnreadableOffsetException {
    private static final long serialVersionUID = 1;

    public CorruptRecordException(TopicPartition partition, long offset, long resumeOffset, RuntimeException damage) {
        super(partition, offset, resumeOffset, String.valueOf(damage.getMessage()), damage);
    }
}
