package io.millrace.broker.cluster;

import static io.millrace.broker.cluster.Refusals.quote;
import static io.millrace.broker.cluster.Refusals.refusal;
import static io.millrace.broker.cluster.SettingRule.intFrom;
import static io.millrace.broker.cluster.SettingRule.longFrom;

import io.millrace.broker.cluster.SettingRule.AnyOf;
import io.millrace.broker.cluster.SettingRule.Flag;
import io.millrace.broker.cluster.SettingRule.Names;
import io.millrace.broker.cluster.SettingRule.OneOf;
import io.millrace.broker.cluster.SettingRule.Ratio;
import io.millrace.core.NearestName;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The settings of a topic, with Kafka's names, defaults and limits where it has them. A constant's name spells the setting's. */
@SuppressWarnings("ImmutableEnumChecker") // Rules are immutable.
public enum TopicSetting {
    CLEANUP_POLICY(
            new AnyOf(List.of("compact", "delete")),
            "delete",
            "Whether old records are deleted, compacted to the latest of each key, both or neither."),
    COMPACTION_POLICY(
            new Names(SettingRule.Type.STRING), "latest", "The plugin that decides which record of each key is kept."),
    COMPRESSION_TYPE(
            new OneOf(List.of("producer", "uncompressed", "gzip", "snappy", "lz4", "zstd")),
            "producer",
            "How batches are compressed on disk; 'producer' keeps them as they were sent."),
    DELETE_RETENTION_MS(longFrom(0), 86_400_000, "How long compaction keeps a tombstone."),
    MAX_COMPACTION_LAG_MS(longFrom(1), Long.MAX_VALUE, "The longest that a record waits to be compacted."),
    MAX_MESSAGE_BYTES(intFrom(0), 1_048_588, "The largest batch that is accepted, after compression."),
    MESSAGE_TIMESTAMP_AFTER_MAX_MS(
            longFrom(0), 3_600_000, "How far a record's CreateTime may be ahead of the node's clock."),
    MESSAGE_TIMESTAMP_BEFORE_MAX_MS(
            longFrom(0), Long.MAX_VALUE, "How far a record's CreateTime may be behind the node's clock."),
    MESSAGE_TIMESTAMP_TYPE(
            new OneOf(List.of("CreateTime", "LogAppendTime")),
            "CreateTime",
            "Whether records keep the producer's time or get the node's."),
    MIN_CLEANABLE_DIRTY_RATIO(new Ratio(), 0.5, "The share of a log that must be new before it is compacted."),
    MIN_COMPACTION_LAG_MS(longFrom(0), 0, "How long a record is safe from compaction."),
    MIN_INSYNC_REPLICAS(intFrom(1), 1, "How many replicas must be in sync for a write with acks=all."),
    RETENTION_BYTES(
            longFrom(Long.MIN_VALUE), -1, "The size above which a partition's oldest records go; -1 for no limit."),
    RETENTION_MS(longFrom(-1), 604_800_000, "The age after which records go; -1 for no limit."),
    RETENTION_POLICY(
            new Names(SettingRule.Type.LIST), "time,size", "The plugins that each decide which old records go."),
    SEGMENT_BYTES(intFrom(1024 * 1024), 1_073_741_824, "The size at which a new segment file is begun."),
    SEGMENT_MS(longFrom(1), 604_800_000, "The age at which a new segment file is begun."),
    UNCLEAN_LEADER_ELECTION_ENABLE(
            new Flag(), false, "Whether a replica that is not in sync may lead, which can lose records.");

    private static final List<TopicSetting> ALL = List.of(values());

    private final String key = name().toLowerCase(Locale.ROOT).replace('_', '.');
    private final SettingRule rule;
    private final String builtInValue;
    private final String meaning;

    TopicSetting(SettingRule rule, Object builtInValue, String meaning) {
        this.rule = rule;
        this.builtInValue = builtInValue.toString();
        this.meaning = meaning;
    }

    /** @throws ApiException if there is no such setting */
    public static TopicSetting named(String key) {
        for (TopicSetting setting : ALL) {
            if (setting.key.equals(key)) {
                return setting;
            }
        }
        List<String> keys = Arrays.stream(values()).map(TopicSetting::key).toList();
        throw refusal(
                ErrorCode.INVALID_CONFIG,
                "Millrace has no topic setting %s. %s",
                quote(key),
                NearestName.advice(key, keys));
    }

    /** The name that clients use, such as {@code retention.ms}. */
    public String key() {
        return key;
    }

    public SettingRule.Type type() {
        return rule.type();
    }

    public String meaning() {
        return meaning;
    }

    String builtInValue() {
        return builtInValue;
    }

    /** The standard spelling of a value, which is short however long the one given. */
    String normalize(String value) {
        try {
            return rule.normalize(value.trim()).orElseThrow(() -> invalid(value));
        } catch (NumberFormatException e) {
            throw invalid(value);
        }
    }

    private ApiException invalid(String value) {
        return refusal(ErrorCode.INVALID_CONFIG, "%s cannot be %s. Use %s.", key, quote(value), rule.advice());
    }
}
