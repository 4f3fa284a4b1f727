package io.millrace.consumer.fetch;

import io.millrace.consumer.fetch.state.Position;
import io.millrace.consumer.runtime.RetryTimer;
import io.millrace.spi.record.TopicPartition;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One assigned partition. Guarded by the consumer's lock. */
final class Feed {
    final TopicPartition partition;
    final Position position = new Position();
    final RetryTimer retry;
    /** Fetched before a pause. */
    final List<Chunk> parked = new ArrayList<>();

    /** That of the topic whose offsets the position counts. Null until the first fetch. */
    @Nullable
    UUID topicId;

    boolean isPaused;

    /** Whether the application has polled or asked for a position. Until then, it may still commit where to start. */
    boolean isStarted;
    /** How many chunks that were once parked are yet to be read. Until then, fetching would only pile up more. */
    int backlog;

    Feed(TopicPartition partition, RetryTimer retry) {
        this.partition = partition;
        this.retry = retry;
    }

    boolean wantsLookup(long nowNanos) {
        Position.Need need = position.need();
        return need != Position.Need.NOTHING
                && (isStarted || need != Position.Need.COMMITTED_OFFSET)
                && retry.isOver(nowNanos);
    }

    boolean wantsRecords(long nowNanos) {
        return position.need() == Position.Need.NOTHING && !isPaused && backlog == 0 && retry.isOver(nowNanos);
    }
}
