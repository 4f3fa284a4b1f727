package io.millrace.broker.cleanup;

import static io.millrace.spi.cleanup.RetentionPolicy.Decision.NEVER;

import io.millrace.broker.log.LogView;
import io.millrace.broker.log.segment.Segment;
import io.millrace.broker.partition.Partition;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Notices when one partition needs another review. It runs after each commit there, on any thread, and then costs two
 * comparisons; the rest of it belongs to the cleaner's worker.
 */
final class Watch implements Runnable {
    /** Nothing is due until another segment is the last, or this one has grown to a size. */
    private record Calm(Segment active, long belowBytes) {}

    final Partition partition;
    final long id;
    long dueMillis = NEVER;
    volatile boolean compactionQueued;
    volatile boolean compacting;
    /** Null once the partition is gone. */
    volatile @Nullable TopicCleanup topic;

    private final Queue<Watch> toReview;
    private final AtomicBoolean queued = new AtomicBoolean();
    private volatile @Nullable Calm calm;

    Watch(Partition partition, long id, Queue<Watch> toReview) {
        this.partition = partition;
        this.id = id;
        this.toReview = toReview;
    }

    @Override
    public void run() {
        Calm known = calm;
        Segment active = partition.log().view().active();
        if (known == null || !active.equals(known.active()) || active.size() >= known.belowBytes()) {
            requestReview();
        }
    }

    void requestReview() {
        if (!queued.get() && queued.compareAndSet(false, true)) {
            toReview.add(this);
        }
    }

    void onReviewBegins() {
        queued.set(false);
    }

    /** @param activeBytes the size of the view's last segment before it was reviewed */
    void restUntil(LogView reviewed, int activeBytes, long moreBytes) {
        long more = activeBytes == 0 ? 1 : Math.min(moreBytes, Integer.MAX_VALUE);
        calm = new Calm(reviewed.active(), activeBytes + more);
        run(); // For what was appended during the review.
    }
}
