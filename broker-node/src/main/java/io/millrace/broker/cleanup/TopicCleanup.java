package io.millrace.broker.cleanup;

import io.millrace.broker.cleanup.compaction.PolicyFailedException;
import io.millrace.broker.cluster.TopicSetting;
import io.millrace.broker.cluster.TopicSettings;
import io.millrace.spi.cleanup.CompactionPolicy;
import io.millrace.spi.cleanup.RetentionPolicy;
import io.millrace.spi.cleanup.RetentionPolicy.Decision;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A topic's policies under one set of its settings. Once one fails, none is asked again. */
final class TopicCleanup {
    private static final Logger LOG = LoggerFactory.getLogger(TopicCleanup.class);

    private final String name;
    private final TopicSettings settings;
    private final CompactionRules rules;
    private List<RetentionPolicy> retention = List.of();
    private @Nullable CompactionPolicy compaction;
    private volatile @Nullable String failure;

    TopicCleanup(String name, TopicSettings settings, CleanupPolicies policies) {
        this.name = name;
        this.settings = settings;
        boolean outranksLater = true;
        try {
            retention = settings.deletesOldRecords() ? policies.retentionFor(settings) : List.of();
            compaction = settings.compacts() ? policies.compactionFor(settings) : null;
            outranksLater = compaction != null && compaction.canOutrankLaterRecords();
        } catch (RuntimeException | LinkageError unusable) {
            stop(String.valueOf(unusable.getMessage()), null);
        }
        this.rules = CompactionRules.of(settings, outranksLater);
    }

    String name() {
        return name;
    }

    TopicSettings settings() {
        return settings;
    }

    CompactionRules rules() {
        return rules;
    }

    /** A segment expires with its newest record, so merging freely would keep old records for ever. */
    long maxMergedSpanMillis() {
        long retentionMillis = settings.number(TopicSetting.RETENTION_MS);
        return settings.deletesOldRecords() && retentionMillis >= 0 ? retentionMillis / 10 : Long.MAX_VALUE;
    }

    /** Null if the topic is not compacted. */
    @Nullable
    CompactionPolicy compaction() {
        return compaction;
    }

    /** What all the retention policies decide together: whatever any one of them lets go. */
    Decision reviewRetention(List<RetentionPolicy.Segment> segments, long nowMillis) {
        Decision together = Decision.KEEP_ALL;
        for (RetentionPolicy policy : retention) {
            Decision decision = ask(policy, segments, nowMillis);
            together = new Decision(
                    Math.max(together.expiredSegments(), decision.expiredSegments()),
                    Math.min(together.reviewAtMillis(), decision.reviewAtMillis()),
                    Math.min(together.reviewAfterBytes(), decision.reviewAfterBytes()));
        }
        return together;
    }

    private static Decision ask(RetentionPolicy policy, List<RetentionPolicy.Segment> segments, long nowMillis) {
        try {
            Decision decision = policy.review(segments, nowMillis);
            if (decision.expiredSegments() < 0 || decision.expiredSegments() > segments.size()) {
                throw new IllegalStateException(
                        "it lets %d of %d segments go".formatted(decision.expiredSegments(), segments.size()));
            }
            return decision;
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            throw new PolicyFailedException("a retention policy failed", e);
        }
    }

    boolean isStopped() {
        return failure != null;
    }

    /** Safe on any thread. */
    void stop(String reason, @Nullable Throwable pluginsFault) {
        failure = reason;
        report(pluginsFault);
    }

    void report(@Nullable Throwable pluginsFault) {
        if (failure != null) {
            LOG.error(
                    "Cleanup of topic {} is stopped until its settings change or the node restarts: {}",
                    name,
                    failure,
                    pluginsFault);
        }
    }
}
