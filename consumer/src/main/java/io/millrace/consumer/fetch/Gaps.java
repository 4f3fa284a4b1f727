package io.millrace.consumer.fetch;

import io.millrace.consumer.error.LogTruncationException;
import io.millrace.consumer.error.NoOffsetForPartitionException;
import io.millrace.consumer.error.OffsetOutOfRangeException;
import io.millrace.consumer.fetch.FetchSettings.OnDataLoss;
import io.millrace.consumer.fetch.state.Position.Gap;
import io.millrace.consumer.fetch.state.Position.Need;
import io.millrace.spi.record.OffsetAndMetadata;
import io.millrace.spi.record.TopicPartition;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the application of partitions that cannot go on by themselves. Guarded by the consumer's lock. */
public final class Gaps {
    private static final Logger LOG = LoggerFactory.getLogger(Gaps.class);

    private final Feeds feeds;
    private final OnDataLoss onDataLoss;

    public Gaps(Feeds feeds, FetchSettings settings) {
        this.feeds = feeds;
        onDataLoss = settings.onDataLoss();
    }

    /** Throws for the first partition that has reached a gap and is not paused, unless the gap may be skipped. */
    public void raise() {
        if (feeds.stopped.isEmpty()) {
            return;
        }
        feeds.stopped.removeIf(feed -> feed.position.need() != Need.A_DECISION);
        for (Feed feed : List.copyOf(feeds.stopped)) {
            if (!feed.isPaused) {
                raise(feed);
            }
        }
    }

    /** Throws if a partition has no position and will get none. */
    public void requireStart(TopicPartition partition) {
        if (lacksCommit(feeds.require(partition))) {
            throw new NoOffsetForPartitionException(Set.of(partition));
        }
    }

    private void raise(Feed feed) {
        Gap gap = feed.position.gap();
        if (gap == null) {
            return;
        }
        long offset = feed.position.offset();
        OffsetOutOfRangeException loss = switch (gap.cause()) {
            case OUT_OF_RANGE -> new OffsetOutOfRangeException(feed.partition, offset, gap.resumeOffset());
            case TRUNCATED -> new LogTruncationException(feed.partition, offset, gap.resumeOffset());
            case NO_COMMIT ->
                throw new NoOffsetForPartitionException(feeds.stopped.stream()
                        .filter(Gaps::lacksCommit)
                        .map(each -> each.partition)
                        .collect(Collectors.toSet()));
        };
        if (onDataLoss == OnDataLoss.FAIL) {
            throw loss;
        }
        LOG.warn("{} Doing so, since on.data.loss is skip.", loss.getMessage());
        feeds.seek(feed.partition, new OffsetAndMetadata(gap.resumeOffset()));
    }

    private static boolean lacksCommit(Feed feed) {
        Gap gap = feed.position.gap();
        return gap != null && gap.cause() == Gap.Cause.NO_COMMIT;
    }
}
