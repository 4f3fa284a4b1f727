package io.millrace.broker.cleanup;

import io.millrace.broker.cluster.SettingRule;
import io.millrace.broker.cluster.TopicSetting;
import io.millrace.broker.cluster.TopicSettings;
import io.millrace.core.NearestName;
import io.millrace.spi.cleanup.CompactionPolicy;
import io.millrace.spi.cleanup.CompactionPolicyFactory;
import io.millrace.spi.cleanup.PolicySettings;
import io.millrace.spi.cleanup.RetentionPolicy;
import io.millrace.spi.cleanup.RetentionPolicyFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/** The installed policies by name, from which each topic chooses. Immutable. */
public record CleanupPolicies(
        Map<String, RetentionPolicyFactory> retention, Map<String, CompactionPolicyFactory> compaction) {

    /** The cause and the fix, if a topic names a policy that is not installed or that refuses its settings. */
    public Optional<String> problemWith(TopicSettings settings) {
        try {
            retentionFor(settings);
            compactionFor(settings);
            return Optional.empty();
        } catch (IllegalArgumentException refusal) {
            return Optional.ofNullable(refusal.getMessage());
        }
    }

    List<RetentionPolicy> retentionFor(TopicSettings settings) {
        List<RetentionPolicy> policies = new ArrayList<>();
        for (String choice : SettingRule.items(settings.value(TopicSetting.RETENTION_POLICY))) {
            policies.add(
                    create(TopicSetting.RETENTION_POLICY, choice, settings, retention, RetentionPolicyFactory::create));
        }
        return policies;
    }

    CompactionPolicy compactionFor(TopicSettings settings) {
        String choice = settings.value(TopicSetting.COMPACTION_POLICY);
        return create(TopicSetting.COMPACTION_POLICY, choice, settings, compaction, CompactionPolicyFactory::create);
    }

    /** A choice is a name, perhaps followed by a colon and an argument. */
    private static <F, P> P create(
            TopicSetting setting,
            String choice,
            TopicSettings settings,
            Map<String, F> factories,
            BiFunction<F, PolicySettings, P> create) {
        String[] parts = choice.split(":", 2);
        String name = parts[0].strip();
        F factory = factories.get(name);
        if (factory == null) {
            throw new IllegalArgumentException("%s names '%s', which no plugin offers. %s"
                    .formatted(setting.key(), name, NearestName.advice(name, factories.keySet())));
        }
        Map<String, String> values = new HashMap<>();
        for (TopicSetting each : TopicSetting.values()) {
            values.put(each.key(), settings.value(each));
        }
        try {
            return create.apply(factory, new PolicySettings(parts.length > 1 ? parts[1].strip() : "", values));
        } catch (RuntimeException | LinkageError e) {
            String cause = e instanceof IllegalArgumentException ? e.getMessage() : e.toString();
            throw new IllegalArgumentException("%s cannot be '%s'. %s".formatted(setting.key(), choice, cause), e);
        }
    }
}
