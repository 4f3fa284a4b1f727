package io.millrace.broker.cluster;

import static io.millrace.broker.cluster.Refusals.refusal;

import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.record.BatchRules;
import io.millrace.protocol.record.Compression;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The settings of one topic: its own overrides, over the node's defaults, over the built-in ones. Immutable. */
public final class TopicSettings {
    /** Where a value comes from, with the number that DescribeConfigs gives that. */
    public enum Source {
        TOPIC(1),
        NODE(4),
        BUILT_IN(5);

        private final byte code;

        Source(int code) {
            this.code = (byte) code;
        }

        public byte code() {
            return code;
        }
    }

    /** Finds what only the installed plugins can know. */
    public interface Check {
        /** The cause and the fix, if the settings must be refused. */
        Optional<String> problemWith(TopicSettings settings);
    }

    /** One source's value for a setting. */
    public record Layer(Source source, String value) {}

    private final SortedMap<String, String> nodeDefaults;
    private final SortedMap<String, String> overrides;
    private final Check check;
    private final BatchRules batchRules;
    private final boolean deletesOldRecords;
    private final int segmentBytes;
    private final long segmentMillis;
    private final int minInSyncReplicas;

    private TopicSettings(SortedMap<String, String> nodeDefaults, SortedMap<String, String> overrides, Check check) {
        this.check = check;
        this.nodeDefaults = nodeDefaults;
        this.overrides = overrides;
        List<String> cleanupPolicy = SettingRule.items(value(TopicSetting.CLEANUP_POLICY));
        batchRules = new BatchRules(
                (int) number(TopicSetting.MAX_MESSAGE_BYTES),
                compression(value(TopicSetting.COMPRESSION_TYPE)),
                value(TopicSetting.MESSAGE_TIMESTAMP_TYPE).equals("LogAppendTime"),
                number(TopicSetting.MESSAGE_TIMESTAMP_BEFORE_MAX_MS),
                number(TopicSetting.MESSAGE_TIMESTAMP_AFTER_MAX_MS),
                cleanupPolicy.contains("compact"));
        deletesOldRecords = cleanupPolicy.contains("delete");
        segmentBytes = (int) number(TopicSetting.SEGMENT_BYTES);
        segmentMillis = number(TopicSetting.SEGMENT_MS);
        minInSyncReplicas = (int) number(TopicSetting.MIN_INSYNC_REPLICAS);
    }

    /**
     * The settings of a topic that overrides nothing.
     *
     * @throws ApiException if {@link #problemWith} finds fault with one of the node's defaults
     */
    public static TopicSettings defaults(Map<String, String> nodeDefaults) {
        return new TopicSettings(normalize(nodeDefaults), Collections.emptySortedMap(), settings -> Optional.empty());
    }

    /** The same settings, where these and all derived from them must also pass a check to have no {@link #conflict}. */
    public TopicSettings checkedBy(Check further) {
        return new TopicSettings(nodeDefaults, overrides, further);
    }

    /** The cause and the fix, if a name or its value would be refused. */
    public static Optional<String> problemWith(String key, String value) {
        try {
            TopicSetting.named(key).normalize(value);
            return Optional.empty();
        } catch (ApiException problem) {
            return Optional.ofNullable(problem.getMessage());
        }
    }

    /**
     * The same defaults under other overrides.
     *
     * @throws ApiException if {@link #problemWith} finds fault with one of them
     */
    public TopicSettings withOverrides(Map<String, String> newOverrides) {
        return newOverrides.equals(overrides) ? this : new TopicSettings(nodeDefaults, normalize(newOverrides), check);
    }

    /**
     * The cause and the fix, if values that are each valid contradict one another. Not checked on construction: a
     * changed node default must not keep a stored topic from loading.
     */
    public Optional<String> conflict() {
        long minLagMillis = number(TopicSetting.MIN_COMPACTION_LAG_MS);
        long maxLagMillis = number(TopicSetting.MAX_COMPACTION_LAG_MS);
        return minLagMillis <= maxLagMillis
                ? check.problemWith(this)
                : Optional.of("min.compaction.lag.ms (%d) is above max.compaction.lag.ms (%d). Change one of them."
                        .formatted(minLagMillis, maxLagMillis));
    }

    /** @throws ApiException if there is a {@link #conflict} */
    public TopicSettings checked() {
        Optional<String> conflict = conflict();
        if (conflict.isPresent()) {
            throw refusal(ErrorCode.INVALID_CONFIG, "%s", conflict.get());
        }
        return this;
    }

    public BatchRules batchRules() {
        return batchRules;
    }

    /** Whether {@code cleanup.policy} includes {@code delete}. */
    public boolean deletesOldRecords() {
        return deletesOldRecords;
    }

    /** Whether {@code cleanup.policy} includes {@code compact}. */
    public boolean compacts() {
        return batchRules.keyRequired();
    }

    public int segmentBytes() {
        return segmentBytes;
    }

    public long segmentMillis() {
        return segmentMillis;
    }

    public int minInSyncReplicas() {
        return minInSyncReplicas;
    }

    /** In their standard spelling, sorted by name. */
    public SortedMap<String, String> overrides() {
        return overrides;
    }

    public String value(TopicSetting setting) {
        return layers(setting).get(0).value();
    }

    /** The value in force, and then those that it hides. */
    public List<Layer> layers(TopicSetting setting) {
        List<Layer> layers = new ArrayList<>();
        Optional.ofNullable(overrides.get(setting.key()))
                .ifPresent(value -> layers.add(new Layer(Source.TOPIC, value)));
        Optional.ofNullable(nodeDefaults.get(setting.key()))
                .ifPresent(value -> layers.add(new Layer(Source.NODE, value)));
        layers.add(new Layer(Source.BUILT_IN, setting.builtInValue()));
        return layers;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TopicSettings that
                && overrides.equals(that.overrides)
                && nodeDefaults.equals(that.nodeDefaults);
    }

    @Override
    public int hashCode() {
        return overrides.hashCode();
    }

    @Override
    public String toString() {
        return overrides.toString();
    }

    /** For a setting that is a whole number. */
    public long number(TopicSetting setting) {
        return Long.parseLong(value(setting));
    }

    private static @Nullable Compression compression(String type) {
        return switch (type) {
            case "producer" -> null;
            case "uncompressed" -> Compression.NONE;
            default -> Compression.valueOf(type.toUpperCase(Locale.ROOT));
        };
    }

    private static SortedMap<String, String> normalize(Map<String, String> values) {
        SortedMap<String, String> normalized = new TreeMap<>();
        values.forEach(
                (key, value) -> normalized.put(key, TopicSetting.named(key).normalize(value)));
        return Collections.unmodifiableSortedMap(normalized);
    }
}
