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
        double minDirtyRatio,
        long minLagMillis,
        long maxLagMillis,
        long tombstoneMillis,
        long segmentMillis,
        boolean tombstonesOutrankLaterRecords) {

    /**
     * What a compaction would cover now.
     *
     * @param dueMillis when one is due if nothing is appended, or else when to look again
     */
    record Plan(List<Segment> segments, long dropTombstonesBelow, long dueMillis) {}

    static CompactionRules of(TopicSettings settings, boolean tombstonesOutrankLaterRecords) {
        return new CompactionRules(
                Double.parseDouble(settings.value(TopicSetting.MIN_CLEANABLE_DIRTY_RATIO)),
                settings.number(TopicSetting.MIN_COMPACTION_LAG_MS),
                settings.number(TopicSetting.MAX_COMPACTION_LAG_MS),
                settings.number(TopicSetting.DELETE_RETENTION_MS),
                settings.segmentMillis(),
                tombstonesOutrankLaterRecords);
    }

    /** Only closed segments are compacted, so the last is closed on time even if nobody writes to it. */
    long rollDueMillis(Segment active, CompactionProgress progress) {
        if (active.size() == 0) {
            return NEVER;
        }
        long byAge = later(active.firstAppendMillis(), Math.min(segmentMillis, maxLagMillis));
        long expiry = firstExpiryMillis(progress);
        return tombstonesOutrankLaterRecords && active.firstAppendMillis() < expiry ? Math.min(byAge, expiry) : byAge;
    }

    private long firstExpiryMillis(CompactionProgress progress) {
        List<CompactionProgress.Sighting> sightings = progress.sightings();
        return sightings.isEmpty() ? NEVER : later(sightings.get(0).firstSeenMillis(), tombstoneMillis);
    }

    /** Every record that was appended before the result has been compacted. */
    private static long compactedUntilMillis(LogView log, CompactionProgress progress) {
        return log.segments().stream()
                .filter(segment -> segment.size() > 0 && segment.endOffset() > progress.compactedOffset())
                .mapToLong(Segment::firstAppendMillis)
                .min()
                .orElse(NEVER);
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
        long expiredByMillis =
                tombstonesOutrankLaterRecords ? Math.min(nowMillis, compactedUntilMillis(log, progress)) : nowMillis;
        long dropBelow = progress.tombstonesSeenBy(expiredByMillis - tombstoneMillis, compactedByAllReplicas);
        long expiry = firstExpiryMillis(progress);
        boolean canProgress = dropBelow > 0 || (tombstonesOutrankLaterRecords && dirtyBytes > 0);
        if (count > 0 && (expiry > nowMillis || canProgress)) {
            dueMillis = Math.min(dueMillis, expiry);
        }
        return new Plan(closed.subList(0, count), dropBelow, dueMillis);
    }

    private static long later(long timeMillis, long delayMillis) {
        return delayMillis > NEVER - timeMillis ? NEVER : timeMillis + delayMillis;
    }
}
