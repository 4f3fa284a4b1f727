package io.millrace.acceptance.javaclient;

import static io.millrace.acceptance.support.Server.onceAnswered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.millrace.acceptance.support.MillraceOnly;
import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.SharedServer;
import io.millrace.acceptance.support.Topic;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.AlterConfigOp.OpType;
import org.apache.kafka.clients.admin.AlterConfigsOptions;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ConfigEntry.ConfigSource;
import org.apache.kafka.clients.admin.ConfigEntry.ConfigType;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@ExtendWith(SharedServer.class)
record TopicSettingsIT(Server server) {
    private static final String UNLIMITED = String.valueOf(Long.MAX_VALUE);

    /** The profile {@code kafka} checks this table against Apache Kafka. */
    private static final List<Setting> SETTINGS = List.of(
            new Setting("cleanup.policy", ConfigType.LIST, "delete", "compact,delete", "shred"),
            new Setting("compression.type", ConfigType.STRING, "producer", "zstd", "none"),
            new Setting("delete.retention.ms", ConfigType.LONG, "86400000", "0", "-1"),
            new Setting("max.compaction.lag.ms", ConfigType.LONG, UNLIMITED, "1", "0"),
            new Setting("max.message.bytes", ConfigType.INT, "1048588", "0", "-1"),
            new Setting("message.timestamp.type", ConfigType.STRING, "CreateTime", "LogAppendTime", "createtime"),
            new Setting("message.timestamp.before.max.ms", ConfigType.LONG, UNLIMITED, "0", "-1"),
            new Setting("message.timestamp.after.max.ms", ConfigType.LONG, "3600000", "0", "-1"),
            new Setting("min.cleanable.dirty.ratio", ConfigType.DOUBLE, "0.5", "1.0", "1.1"),
            new Setting("min.compaction.lag.ms", ConfigType.LONG, "0", "1000", "-1"),
            new Setting("min.insync.replicas", ConfigType.INT, "1", "2", "0"),
            new Setting("retention.bytes", ConfigType.LONG, "-1", "5000000000", "much"),
            new Setting("retention.ms", ConfigType.LONG, "604800000", "-1", "-2"),
            new Setting("segment.bytes", ConfigType.INT, "1073741824", "1048576", "1048575"),
            new Setting("segment.ms", ConfigType.LONG, "604800000", "1", "0"),
            new Setting("unclean.leader.election.enable", ConfigType.BOOLEAN, "false", "true", "yes"));

    record Setting(String name, ConfigType type, String byDefault, String allowed, String refused) {}

    static List<Setting> settings() {
        return SETTINGS;
    }

    @ParameterizedTest
    @MethodSource("settings")
    void hasKafkasDefaultUntilSetAndAgainOnceDeleted(Setting setting) throws Exception {
        Topic topic = server.createTopic(1);
        assertThat(server.setting(topic, setting.name()).type()).isEqualTo(setting.type());
        assertValue(topic, setting.name(), setting.byDefault(), false);

        server.alter(topic, OpType.SET, setting.name(), setting.allowed());
        assertValue(topic, setting.name(), setting.allowed(), true);

        server.alter(topic, OpType.DELETE, setting.name(), null);
        assertValue(topic, setting.name(), setting.byDefault(), false);
    }

    @ParameterizedTest
    @MethodSource("settings")
    void refusesABadValueAndNamesTheSetting(Setting setting) throws Exception {
        assertRefusedByName(setting.name(), setting.refused());
    }

    @Test
    void refusesAMisspeltSettingByName() throws Exception {
        assertRefusedByName("retension.ms", "1");
    }

    @Test
    @MillraceOnly("Kafka has these settings")
    void refusesEverySettingOfKafkaThatItLacksByName() throws Exception {
        for (String name : List.of(
                "flush.messages",
                "flush.ms",
                "index.interval.bytes",
                "segment.index.bytes",
                "segment.jitter.ms",
                "file.delete.delay.ms")) {
            assertRefusedByName(name, "1024");
        }
        assertRefusedByName("remote.storage.enable", "true");
    }

    @Test
    @MillraceOnly("Kafka has more settings")
    void describesNoSettingBeyondTheTableExceptTheChoiceOfCleanupPlugins() throws Exception {
        Stream<String> ofOurOwn = Stream.of("retention.policy", "compaction.policy");

        assertThat(server.settings(server.createTopic(1).resource()).entries())
                .extracting(ConfigEntry::name)
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(SETTINGS.stream().map(Setting::name), ofOurOwn)
                                .toList());
    }

    @Test
    void refusesACompactionLagWhoseMinimumExceedsItsMaximum() throws Exception {
        Topic topic = server.createTopic(1, Map.of("max.compaction.lag.ms", "1000"));

        assertThatThrownBy(() -> server.alter(topic, OpType.SET, "min.compaction.lag.ms", "1001"))
                .hasCauseInstanceOf(InvalidConfigurationException.class);
    }

    @Test
    void appendsToAndSubtractsFromAListOnly() throws Exception {
        Topic topic = server.createTopic(1);

        server.alter(topic, OpType.APPEND, "cleanup.policy", "compact");
        assertValue(topic, "cleanup.policy", "delete,compact", true);
        server.alter(topic, OpType.SUBTRACT, "cleanup.policy", "delete");
        assertValue(topic, "cleanup.policy", "compact", true);
        assertThatThrownBy(() -> server.alter(topic, OpType.APPEND, "retention.ms", "1"))
                .hasCauseInstanceOf(InvalidConfigurationException.class);
    }

    @Test
    void appliesNothingWhenValidatingOrWhenOneChangeIsBad() throws Exception {
        Topic topic = server.createTopic(1);
        var good = new AlterConfigOp(new ConfigEntry("compression.type", "lz4"), OpType.SET);
        var bad = new AlterConfigOp(new ConfigEntry("segment.ms", "0"), OpType.SET);

        server.admin()
                .incrementalAlterConfigs(
                        Map.of(topic.resource(), List.of(good)), new AlterConfigsOptions().validateOnly(true))
                .all()
                .get();
        var mixed = server.admin().incrementalAlterConfigs(Map.of(topic.resource(), List.of(good, bad)));

        assertThatThrownBy(() -> mixed.all().get()).hasCauseInstanceOf(InvalidConfigurationException.class);
        assertValue(topic, "compression.type", "producer", false);
    }

    private void assertValue(Topic topic, String name, String value, boolean setOnTopic) {
        onceAnswered(() -> {
            ConfigEntry entry = server.setting(topic, name);
            assertThat(entry.value()).isEqualTo(value);
            assertThat(entry.source() == ConfigSource.DYNAMIC_TOPIC_CONFIG)
                    .as("%s is set on the topic", entry)
                    .isEqualTo(setOnTopic);
        });
    }

    private void assertRefusedByName(String name, String value) throws Exception {
        Topic existing = server.createTopic(1);
        assertThat(List.of(
                        catchThrowable(() -> server.createTopic(1, Map.of(name, value))),
                        catchThrowable(() -> server.alter(existing, OpType.SET, name, value))))
                .allSatisfy(refusal -> assertThat(refusal)
                        .cause()
                        .isInstanceOf(InvalidConfigurationException.class)
                        .hasMessageContaining(name));
    }
}
