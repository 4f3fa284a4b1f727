package io.millrace.plugin.cleanup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.spi.cleanup.CompactionPolicy;
import io.millrace.spi.cleanup.PolicySettings;
import io.millrace.spi.cleanup.RetentionPolicy;
import io.millrace.spi.cleanup.RetentionPolicy.Decision;
import io.millrace.spi.cleanup.RetentionPolicy.Segment;
import io.millrace.testkit.CompactionPolicyContract;
import io.millrace.testkit.RetentionPolicyContract;
import io.millrace.testkit.SampleCandidate;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class CleanupPluginTest {
    private static final List<Segment> SEGMENTS = List.of(
            new Segment(0, 5, 4000, 1000, 1000),
            new Segment(5, 9, 3000, 900, 900),
            new Segment(9, 10, 1999, 2000, 2000));

    private static PolicySettings setting(String name, long value) {
        return new PolicySettings("", Map.of(name, Long.toString(value)));
    }

    @Nested
    class ByTime extends RetentionPolicyContract {
        @Override
        protected RetentionPolicy policy() {
            return new RetentionByTime().create(setting("retention.ms", 5000));
        }

        @Test
        void aSegmentGoesOnlyOnceItAndAllBeforeItAreTooOld() {
            assertThat(policy().review(SEGMENTS, 6000)).isEqualTo(new Decision(0, 6001, Decision.NEVER));
            assertThat(policy().review(SEGMENTS, 6001)).isEqualTo(new Decision(2, 7001, Decision.NEVER));
        }

        @Test
        void recordsThatArriveExpiredStayForAFewSeconds() {
            RetentionPolicy week = new RetentionByTime().create(setting("retention.ms", 604_800_000));
            long appendMillis = 1_800_000_000_000L;
            List<Segment> backfill = List.of(new Segment(0, 1, 100, 1000, appendMillis));

            assertThat(week.review(backfill, appendMillis + 7000).expiredSegments())
                    .isZero();
            assertThat(week.review(backfill, appendMillis + 7001).expiredSegments())
                    .isEqualTo(1);
        }

        @Test
        void noLimitAndAHugeLimitKeepAll() {
            for (long limit : new long[] {-1, Long.MAX_VALUE}) {
                assertThat(new RetentionByTime()
                                .create(setting("retention.ms", limit))
                                .review(SEGMENTS, 1L << 50))
                        .isEqualTo(Decision.KEEP_ALL);
            }
        }
    }

    @Nested
    class BySize extends RetentionPolicyContract {
        @Override
        protected RetentionPolicy policy() {
            return new RetentionBySize().create(setting("retention.bytes", 5000));
        }

        @Test
        void neverLeavesLessThanTheLimit() {
            assertThat(policy().review(SEGMENTS, 0)).isEqualTo(new Decision(0, Decision.NEVER, 1));
            assertThat(new RetentionBySize()
                            .create(setting("retention.bytes", 4999))
                            .review(SEGMENTS, 0))
                    .isEqualTo(new Decision(1, Decision.NEVER, 3000));
        }
    }

    @Nested
    class Latest extends CompactionPolicyContract {
        @Override
        protected CompactionPolicy policy() {
            return new LatestPerKey().create(new PolicySettings("", Map.of()));
        }
    }

    @Nested
    class HighestVersion extends CompactionPolicyContract {
        @Override
        protected CompactionPolicy policy() {
            return new HighestVersionPerKey().create(new PolicySettings("revision", Map.of()));
        }

        private long rankOf(byte[] header) {
            return policy().rank(
                            new SampleCandidate(0, new byte[0], null, name -> name.equals("revision") ? header : null));
        }

        @Test
        void readsDigitsOrABigEndianNumber() {
            assertThat(rankOf("10".getBytes(UTF_8))).isEqualTo(10);
            assertThat(rankOf("20270102".getBytes(UTF_8))).isEqualTo(20_270_102);
            assertThat(rankOf("9223372036854775807".getBytes(UTF_8))).isEqualTo(Long.MAX_VALUE);
            for (long version : new long[] {0, 49, 1_800_000_000_000L, 1_800_000_000_000_000_000L}) {
                assertThat(rankOf(ByteBuffer.allocate(8).putLong(version).array()))
                        .isEqualTo(version);
            }
        }

        @Test
        void keepsARecordWhoseVersionItCannotRead() {
            assertThat(rankOf(null)).isEqualTo(CompactionPolicy.UNRANKED);
            for (String text : List.of("", "-1", "1.5", "v1.10.12", "9223372036854775808")) {
                assertThat(rankOf(text.getBytes(UTF_8))).as(text).isEqualTo(CompactionPolicy.UNRANKED);
            }
        }
    }
}
