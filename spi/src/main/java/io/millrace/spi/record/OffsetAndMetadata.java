package io.millrace.spi.record;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A group's place in a partition.
 *
 * @param offset of the next record to read: one more than that of the last record processed
 * @param leaderEpoch of the last record processed, by which a later reader notices that the log was truncated
 * @param metadata the application's own note, stored with the offset; null is taken as empty
 */
public record OffsetAndMetadata(long offset, Optional<Integer> leaderEpoch, String metadata) {
    public OffsetAndMetadata(long offset, Optional<Integer> leaderEpoch, @Nullable String metadata) {
        if (offset < 0) {
            throw new IllegalArgumentException("An offset cannot be negative, but this is " + offset + ".");
        }
        this.offset = offset;
        this.leaderEpoch = leaderEpoch.filter(epoch -> epoch >= 0);
        this.metadata = metadata == null ? "" : metadata;
    }

    public OffsetAndMetadata(long offset, @Nullable String metadata) {
        this(offset, Optional.empty(), metadata);
    }

    public OffsetAndMetadata(long offset) {
        this(offset, "");
    }
}
