package io.millrace.plugin.cleanup;

import io.millrace.spi.cleanup.PolicySettings;
import io.millrace.spi.cleanup.RetentionPolicy;
import io.millrace.spi.cleanup.RetentionPolicy.Decision;
import io.millrace.spi.cleanup.RetentionPolicy.Segment;
import io.millrace.spi.cleanup.RetentionPolicyFactory;
import java.util.List;

/** A segment goes once its newest record is older than {@code retention.ms}. */
final class RetentionByTime implements RetentionPolicyFactory {
    /** Records that arrive already expired, as in a backfill, stay long enough for a running consumer to get them. */
    private static final long GRACE_MILLIS = 7_000;

    @Override
    public String name() {
        return "time";
    }

    @Override
    public RetentionPolicy create(PolicySettings settings) {
        settings.requireNoArgument();
        long retentionMillis = settings.number("retention.ms");
        return (segments, nowMillis) ->
                retentionMillis < 0 ? Decision.KEEP_ALL : review(segments, nowMillis, retentionMillis);
    }

    private static Decision review(List<Segment> segments, long nowMillis, long retentionMillis) {
        int expired = 0;
        for (Segment segment : segments) {
            if (segment.sizeBytes() == 0) {
                break;
            }
            long keptUntilMillis = keptUntilMillis(segment, retentionMillis);
            if (nowMillis <= keptUntilMillis) {
                long reviewAtMillis = keptUntilMillis == Decision.NEVER ? Decision.NEVER : keptUntilMillis + 1;
                return new Decision(expired, reviewAtMillis, Decision.NEVER);
            }
            expired++;
        }
        return new Decision(expired, Decision.NEVER, Decision.NEVER);
    }

    private static long keptUntilMillis(Segment segment, long retentionMillis) {
        if (retentionMillis >= Decision.NEVER - segment.newestMillis()) {
            return Decision.NEVER;
        }
        return Math.max(
                segment.newestMillis() + retentionMillis,
                segment.lastAppendMillis() + Math.min(retentionMillis, GRACE_MILLIS));
    }
}
