package io.millrace.spi.cleanup;

import io.millrace.spi.extension.Named;

/** A kind of retention policy, chosen by the topic setting {@code retention.policy}. */
public interface RetentionPolicyFactory extends Named {
    /**
     * Called on any thread and often, also just to check settings, so it is quick and takes nothing that needs closing.
     *
     * @throws IllegalArgumentException to refuse the settings, with the cause and the fix in whole sentences
     */
    RetentionPolicy create(PolicySettings settings);
}
