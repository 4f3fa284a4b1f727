package io.millrace.broker.cleanup;

import static io.millrace.spi.cleanup.RetentionPolicy.Decision.NEVER;

import io.millrace.broker.cluster.TopicSetting;
import io.millrace.broker.cluster.TopicSettings;
import io.millrace.broker.log.LogView;
import io.millrace.broker.log.segment.Segment;
import io.millrace.broker.log.state.CompactionProgress;
import java.util.List;

/** When a topic's settings make compaction due. */
record CompactionRules(
        double minDirtyRatio, long minLagMillis, long maxLagMillis, long tombstoneMillis, long segmentMillis) {

    /**
     * What a compaction would cover now.
     *
     * @param dueMillis when one is due if nothing is appended, or else when to look again
     */
    record Plan(List<Segment> segments, long dropTombstonesBelow, long dueMillis) {}

    static CompactionRules of(TopicSettings settings) {
        return new CompactionRules(
                Double.parseDouble(settings.value(TopicSetting.MIN_CLEANABLE_DIRTY_RATIO)),
                settings.number(TopicSetting.MIN_COMPACTION_LAG_MS),
                settings.number(TopicSetting.MAX_COMPACTION_LAG_MS),
                settings.number(TopicSetting.DELETE_RETENTION_MS),
                settings.segmentMillis());
    }

    /** Only closed segments are compacted, so the last is closed on time even if nobody writes to it. */
    long rollDueMillis(Segment active) {
        return active.size() == 0 ? NEVER : later(active.firstAppendMillis(), Math.min(segmentMillis, maxLagMillis));
    }

    /**
     * @param committedOffset nothing at or above it is touched
     * @param compactedByAllReplicas no tombstone at or above it is dropped
     */
    Plan plan(
            LogView log,
            CompactionProgress progress,
            long committedOffset,
            long compactedByAllReplicas,
            long nowMillis) {
        List<Segment> closed = log.segments().subList(0, log.segments().size() - 1);
        long dueMillis = NEVER;
        long cleanBytes = 0;
        long dirtyBytes = 0;
        int count = 0;
        for (Segment segment : closed) {
            if (segment.endOffset() > committedOffset) {
                break;
            }
            boolean seenBefore = segment.baseOffset() < progress.compactedOffset();
            long oldEnoughMillis = minLagMillis == 0 ? 0 : later(segment.newestMillis(), minLagMillis);
            if (!seenBefore && oldEnoughMillis > nowMillis) {
                dueMillis = Math.min(dueMillis, oldEnoughMillis);
                break;
            }
            if (segment.endOffset() <= progress.compactedOffset()) {
                cleanBytes += segment.size();
            } else {
                dirtyBytes += segment.size();
                dueMillis = Math.min(dueMillis, later(segment.firstAppendMillis(), maxLagMillis));
            }
            count++;
        }
        if (dirtyBytes > 0 && dirtyBytes >= minDirtyRatio * (cleanBytes + dirtyBytes)) {
            dueMillis = nowMillis;
        }
        List<CompactionProgress.Sighting> sightings = progress.sightings();
        if (count > 0 && !sightings.isEmpty() && sightings.get(0).belowOffset() <= compactedByAllReplicas) {
            dueMillis = Math.min(dueMillis, later(sightings.get(0).firstSeenMillis(), tombstoneMillis));
        }
        long dropBelow = progress.tombstonesSeenBy(nowMillis - tombstoneMillis, compactedByAllReplicas);
        return new Plan(closed.subList(0, count), dropBelow, dueMillis);
    }

    private static long later(long timeMillis, long delayMillis) {
        return delayMillis > NEVER - timeMillis ? NEVER : timeMillis + delayMillis;
    }
}
