package io.millrace.plugin.cleanup;

import io.millrace.spi.cleanup.PolicySettings;
import io.millrace.spi.cleanup.RetentionPolicy;
import io.millrace.spi.cleanup.RetentionPolicy.Decision;
import io.millrace.spi.cleanup.RetentionPolicy.Segment;
import io.millrace.spi.cleanup.RetentionPolicyFactory;
import java.util.List;

/** A segment goes once the segments after it hold at least {@code retention.bytes}. */
final class RetentionBySize implements RetentionPolicyFactory {
    @Override
    public String name() {
        return "size";
    }

    @Override
    public RetentionPolicy create(PolicySettings settings) {
        settings.requireNoArgument();
        long retentionBytes = settings.number("retention.bytes");
        return (segments, nowMillis) -> retentionBytes < 0 ? Decision.KEEP_ALL : review(segments, retentionBytes);
    }

    private static Decision review(List<Segment> segments, long retentionBytes) {
        long laterBytes = segments.stream().mapToLong(Segment::sizeBytes).sum();
        int expired = 0;
        for (Segment segment : segments) {
            laterBytes -= segment.sizeBytes();
            if (segment.sizeBytes() == 0) {
                break;
            }
            if (laterBytes < retentionBytes) {
                return new Decision(expired, Decision.NEVER, retentionBytes - laterBytes);
            }
            expired++;
        }
        return new Decision(expired, Decision.NEVER, Decision.NEVER);
    }
}
