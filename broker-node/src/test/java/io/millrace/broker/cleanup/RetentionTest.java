package io.millrace.broker.cleanup;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.broker.cluster.TopicSettings;
import io.millrace.broker.log.StoreFixture;
import io.millrace.protocol.record.BatchBuilder;
import io.millrace.spi.cleanup.PolicySettings;
import io.millrace.spi.cleanup.RetentionPolicy;
import io.millrace.spi.cleanup.RetentionPolicy.Decision;
import io.millrace.spi.cleanup.RetentionPolicyFactory;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RetentionTest {
    private CleanupFixture fixture;

    @BeforeEach
    void open() throws IOException {
        fixture = new CleanupFixture();
    }

    @AfterEach
    void close() throws IOException {
        fixture.close();
    }

    private void use(RetentionPolicy policy) {
        fixture.retention.put("mine", new RetentionPolicyFactory() {
            @Override
            public String name() {
                return "mine";
            }

            @Override
            public RetentionPolicy create(PolicySettings settings) {
                return policy;
            }
        });
        fixture.set("retention.policy=time,mine");
    }

    @Test
    void anIdleTopicLosesEachSegmentOnTimeAndKeepsItsOffsets() throws IOException {
        fixture.set("retention.ms=60000", "segment.ms=1000");
        fixture.passSeconds(10);
        fixture.append("a", "1");
        fixture.passSeconds(30);
        fixture.append("a", "2");

        fixture.passSeconds(30);
        assertThat(fixture.offsets()).containsExactly(0L, 1L);
        fixture.passSeconds(1);
        assertThat(fixture.offsets()).containsExactly(1L);
        fixture.passSeconds(30);
        assertThat(fixture.offsets()).isEmpty();

        fixture.storage.crash(true);
        fixture.open();
        fixture.append("a", "3");
        assertThat(fixture.offsets()).containsExactly(2L);
    }

    @Test
    void recordsWithoutTimestampsAgeFromTheirAppend() throws IOException {
        fixture.set("retention.ms=60000");
        fixture.append(new BatchBuilder().add(-1, null, null));
        fixture.restart();

        fixture.passSeconds(59);
        assertThat(fixture.offsets()).containsExactly(0L);
        fixture.passSeconds(4);
        assertThat(fixture.offsets()).isEmpty();
    }

    @Test
    void aSegmentGoesAsSoonAsTheRestHoldsEnough() throws IOException {
        fixture.set("retention.bytes=3000");
        fixture.append("a", "x".repeat(1000));
        fixture.log().roll();
        fixture.restart();
        var oldest = fixture.storage.filesOf(StoreFixture.ORDERS, ".log").get(0);
        for (int count = 0; count < 3; count++) {
            assertThat(fixture.log().view().startOffset()).isZero();
            fixture.append("a", "x".repeat(1000));
            fixture.passSeconds(4);
        }

        assertThat(fixture.offsets()).containsExactly(1L, 2L, 3L);
        assertThat(fixture.storage.disk.exists(oldest)).isFalse();
    }

    @Test
    void aShorterRetentionAppliesAtOnceAndACompactedTopicHasNone() throws IOException {
        fixture.set("cleanup.policy=compact", "retention.ms=1");
        fixture.append("a", "1");
        fixture.passSeconds(10);
        assertThat(fixture.offsets()).containsExactly(0L);

        fixture.set("cleanup.policy=delete");
        fixture.passSeconds(2);

        assertThat(fixture.offsets()).isEmpty();
    }

    @Test
    void aPartitionWithNothingDueIsNotReviewedEvenWhileItIsWrittenTo() {
        var reviews = new AtomicInteger();
        use((segments, nowMillis) -> {
            reviews.incrementAndGet();
            return Decision.KEEP_ALL;
        });
        fixture.append("a", "1");
        fixture.passSeconds(10);
        int before = reviews.get();

        for (int count = 0; count < 50; count++) {
            fixture.append("a", "1");
            fixture.pass(Duration.ofHours(1));
        }

        assertThat(before).isPositive();
        assertThat(reviews).hasValue(before);
    }

    @Test
    void aFaultyPolicyDeletesNothingEvenIfAnotherWould() throws IOException {
        List<RetentionPolicy> faulty = List.of(
                (segments, nowMillis) -> {
                    throw new NoClassDefFoundError("planted");
                },
                (segments, nowMillis) -> null,
                (segments, nowMillis) -> new Decision(segments.size() + 1, 0, 0));
        fixture.append("a", "1");
        int retentionMillis = 0;
        for (RetentionPolicy policy : faulty) {
            use(policy);
            fixture.set("retention.ms=" + ++retentionMillis);
            fixture.passSeconds(10);

            assertThat(fixture.offsets()).containsExactly(0L);
        }
    }

    @Test
    void aPolicyThatIsNoLongerInstalledDeletesNothing() throws IOException {
        fixture.set("retention.policy=time,gone", "retention.ms=1");
        fixture.append("a", "1");

        fixture.passSeconds(10);

        assertThat(fixture.offsets()).containsExactly(0L);
    }

    @Test
    void aTopicCannotBeGivenAnUnknownPolicyOrABadArgument() {
        var policies = new CleanupPolicies(fixture.retention, fixture.compaction);
        TopicSettings defaults = TopicSettings.defaults(Map.of()).checkedBy(policies::problemWith);

        assertThat(defaults.conflict()).isEmpty();
        assertThat(defaults.withOverrides(Map.of("compaction.policy", "lastest"))
                        .conflict()
                        .orElseThrow())
                .contains("compaction.policy", "'lastest'", "'latest'");
        assertThat(defaults.withOverrides(Map.of("retention.policy", "size:5"))
                        .conflict()
                        .orElseThrow())
                .contains("retention.policy", "'size:5'", "nothing after its name");
    }
}
