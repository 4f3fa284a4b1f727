package io.millrace.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.millrace.spi.cleanup.RetentionPolicy;
import io.millrace.spi.cleanup.RetentionPolicy.Decision;
import io.millrace.spi.cleanup.RetentionPolicy.Segment;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What the broker relies on in a retention policy. Extend it, and return yours. */
public abstract class RetentionPolicyContract {
    private static final int SEEDS = 500;
    private static final long NOW_MILLIS = 1_800_000_000_000L;

    /** Segments here hold up to 10,000 bytes and are up to 10 seconds old, so choose limits within that. */
    protected abstract RetentionPolicy policy();

    private static List<Segment> segments(long seed) {
        var random = new Random(seed);
        List<Segment> segments = new ArrayList<>();
        long offset = random.nextInt(100);
        for (int count = random.nextInt(6); count >= 0; count--) {
            int records = count == 0 && random.nextBoolean() ? 0 : 1 + random.nextInt(100);
            long appendMillis = NOW_MILLIS - random.nextInt(10_000);
            segments.add(new Segment(
                    offset, offset + records, records * 100L, appendMillis - random.nextInt(100), appendMillis));
            offset += records;
        }
        return List.copyOf(segments);
    }

    @Test
    void letsOnlyExistingSegmentsGoAndAsksToBeCalledOnlyLater() {
        for (int seed = 0; seed < SEEDS; seed++) {
            List<Segment> segments = segments(seed);
            Decision decision = policy().review(segments, NOW_MILLIS);
            String what = decision + " for " + segments;
            assertTrue(decision.expiredSegments() >= 0 && decision.expiredSegments() <= segments.size(), what);
            assertTrue(decision.reviewAtMillis() > NOW_MILLIS && decision.reviewAfterBytes() > 0, what);
        }
    }

    /** The broker does not ask again before then, so an earlier change of mind would go unnoticed. */
    @Test
    void keepsItsDecisionUntilTheTimeThatItNamed() {
        for (int seed = 0; seed < SEEDS; seed++) {
            List<Segment> segments = segments(seed);
            Decision decision = policy().review(segments, NOW_MILLIS);
            long justBefore = Math.min(decision.reviewAtMillis() - 1, 2 * NOW_MILLIS);
            assertEquals(
                    decision.expiredSegments(),
                    policy().review(segments, justBefore).expiredSegments(),
                    segments::toString);
        }
    }

    @Test
    void keepsItsDecisionUntilTheGrowthThatItNamed() {
        for (int seed = 0; seed < SEEDS; seed++) {
            List<Segment> segments = new ArrayList<>(segments(seed));
            Decision decision = policy().review(List.copyOf(segments), NOW_MILLIS);
            Segment last = segments.remove(segments.size() - 1);
            if (last.sizeBytes() > 0 && decision.expiredSegments() <= segments.size()) {
                long size = last.sizeBytes() + Math.min(decision.reviewAfterBytes() - 1, 1 << 30);
                segments.add(new Segment(
                        last.baseOffset(), last.endOffset(), size, last.newestMillis(), last.lastAppendMillis()));
                assertEquals(
                        decision.expiredSegments(),
                        policy().review(List.copyOf(segments), NOW_MILLIS).expiredSegments(),
                        segments::toString);
            }
        }
    }
}
