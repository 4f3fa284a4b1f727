package io.millrace.spi.cleanup;

import java.util.Map;

/**
 * What a topic tells one of its policies.
 *
 * @param argument what follows the policy's name and a colon, as in {@code highest-version:revision}; else empty
 * @param topicSettings all the topic's settings in force, by names such as {@code retention.ms}
 */
public record PolicySettings(String argument, Map<String, String> topicSettings) {
    public PolicySettings {
        topicSettings = Map.copyOf(topicSettings);
    }

    /** A topic setting that is a whole number. */
    public long number(String name) {
        return Long.parseLong(topicSettings.get(name));
    }

    /** For a policy that takes none. */
    public void requireNoArgument() {
        if (!argument.isEmpty()) {
            throw new IllegalArgumentException("It takes nothing after its name.");
        }
    }
}
