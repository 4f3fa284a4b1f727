package io.millrace.consumer;

import io.millrace.spi.record.OffsetAndMetadata;
import io.millrace.spi.record.TopicPartition;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Told how a {@code commitAsync} ended: in the order of the commits, inside a later poll, commit or close. */
@FunctionalInterface
public interface OffsetCommitCallback {
    /** @param failure null if the offsets are committed */
    void onComplete(Map<TopicPartition, OffsetAndMetadata> offsets, @Nullable Exception failure);
}
