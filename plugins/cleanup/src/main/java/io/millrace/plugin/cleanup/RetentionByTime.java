package io.millrace.plugin.cleanup;

import io.millrace.spi.cleanup.PolicySettings;
import io.millrace.spi.cleanup.RetentionPolicy;
import io.millrace.spi.cleanup.RetentionPolicy.Decision;
import io.millrace.spi.cleanup.RetentionPolicy.Segment;
import io.millrace.spi.cleanup.RetentionPolicyFactory;
import java.util.List;

/** A segment goes once its newest record is older than {@code retention.ms}. */
final class RetentionByTime implements RetentionPolicyFactory {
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
            if (nowMillis - segment.newestMillis() <= retentionMillis) {
                long expiresAtMillis = segment.newestMillis() + retentionMillis + 1;
                return new Decision(expired, expiresAtMillis < 0 ? Decision.NEVER : expiresAtMillis, Decision.NEVER);
            }
            expired++;
        }
        return new Decision(expired, Decision.NEVER, Decision.NEVER);
    }
}
