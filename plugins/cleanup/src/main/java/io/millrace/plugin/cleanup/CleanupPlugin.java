package io.millrace.plugin.cleanup;

import io.millrace.spi.Plugin;
import io.millrace.spi.cleanup.CompactionPolicyFactory;
import io.millrace.spi.cleanup.RetentionPolicyFactory;
import java.util.List;

/** Offers the built-in cleanup policies. */
public final class CleanupPlugin implements Plugin {
    @Override
    public int spiVersion() {
        return SPI_VERSION;
    }

    @Override
    public List<RetentionPolicyFactory> retentionPolicies() {
        return List.of(new RetentionByTime(), new RetentionBySize());
    }

    @Override
    public List<CompactionPolicyFactory> compactionPolicies() {
        return List.of(new LatestPerKey(), new HighestVersionPerKey());
    }
}
