package io.millrace.plugin.cleanup;

import io.millrace.spi.cleanup.CompactionPolicy;
import io.millrace.spi.cleanup.CompactionPolicyFactory;
import io.millrace.spi.cleanup.PolicySettings;

/** All records rank alike, so the latest of each key survives, as in Kafka. */
final class LatestPerKey implements CompactionPolicyFactory {
    @Override
    public String name() {
        return "latest";
    }

    @Override
    public CompactionPolicy create(PolicySettings settings) {
        settings.requireNoArgument();
        return new CompactionPolicy() {
            @Override
            public long rank(Candidate record) {
                return 0;
            }

            @Override
            public boolean canOutrankLaterRecords() {
                return false;
            }
        };
    }
}
