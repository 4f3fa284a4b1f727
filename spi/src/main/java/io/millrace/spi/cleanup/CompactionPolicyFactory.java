package io.millrace.spi.cleanup;

import io.millrace.spi.extension.Named;

/** A kind of compaction policy, chosen by the topic setting {@code compaction.policy}. */
public interface CompactionPolicyFactory extends Named {
    /**
     * Called on any thread and often, also just to check settings, so it is quick and takes nothing that needs closing.
     *
     * @throws IllegalArgumentException to refuse the settings, with the cause and the fix in whole sentences
     */
    CompactionPolicy create(PolicySettings settings);
}
