package io.millrace.broker.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.broker.cluster.TopicSettings.Layer;
import io.millrace.broker.cluster.TopicSettings.Source;
import io.millrace.protocol.record.BatchRules;
import io.millrace.protocol.record.Compression;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopicSettingsTest {
    private static final TopicSettings BUILT_IN = TopicSettings.defaults(Map.of());

    @Test
    void theBuiltInDefaultsAreThoseOfKafka() {
        assertThat(BUILT_IN.batchRules())
                .isEqualTo(new BatchRules(1_048_588, null, false, Long.MAX_VALUE, 3_600_000, false));
        assertThat(BUILT_IN.segmentBytes()).isEqualTo(1 << 30);
        assertThat(BUILT_IN.segmentMillis()).isEqualTo(7 * 24 * 3_600_000L);
        assertThat(BUILT_IN.minInSyncReplicas()).isOne();
        assertThat(BUILT_IN.deletesOldRecords()).isTrue();
        assertThat(TopicSetting.values())
                .allMatch(setting -> setting.normalize(setting.builtInValue()).equals(setting.builtInValue()));
    }

    @Test
    void overridesReachTheBatchRules() {
        TopicSettings settings = BUILT_IN.withOverrides(Map.of(
                "max.message.bytes", "1",
                "compression.type", "zstd",
                "message.timestamp.type", "LogAppendTime",
                "message.timestamp.before.max.ms", "2",
                "message.timestamp.after.max.ms", "3",
                "cleanup.policy", "compact"));

        assertThat(settings.batchRules()).isEqualTo(new BatchRules(1, Compression.ZSTD, true, 2, 3, true));
        assertThat(settings.deletesOldRecords()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"uncompressed, NONE", "gzip, GZIP", "snappy, SNAPPY", "lz4, LZ4", "producer,"})
    void eachCompressionTypeNamesItsCodec(String type, Compression codec) {
        assertThat(BUILT_IN.withOverrides(Map.of("compression.type", type))
                        .batchRules()
                        .targetCompression())
                .isEqualTo(codec);
    }

    @Test
    void aTopicOverridesTheNodeWhichOverridesTheBuiltInDefault() {
        TopicSettings topic =
                TopicSettings.defaults(Map.of("segment.ms", "2")).withOverrides(Map.of("segment.ms", "1"));

        assertThat(topic.layers(TopicSetting.SEGMENT_MS))
                .containsExactly(
                        new Layer(Source.TOPIC, "1"),
                        new Layer(Source.NODE, "2"),
                        new Layer(Source.BUILT_IN, "604800000"));
        assertThat(topic.segmentMillis()).isOne();
        assertThat(topic.withOverrides(Map.of()).segmentMillis()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cleanup.policy                  | ' compact , delete' | compact,delete | 'delete,'
            cleanup.policy                  | delete,delete       | delete         | Delete
            cleanup.policy                  | ''                  | ''             | none
            compression.type                | ' gzip'             | gzip           | none
            delete.retention.ms             | 0                   | 0              | -1
            max.compaction.lag.ms           | 1                   | 1              | 0
            max.message.bytes               | 2147483647          | 2147483647     | 2147483648
            max.message.bytes               | 0                   | 0              | -1
            message.timestamp.after.max.ms  | 0                   | 0              | -1
            message.timestamp.before.max.ms | 0                   | 0              | -1
            message.timestamp.type          | CreateTime          | CreateTime     | createtime
            min.cleanable.dirty.ratio       | 1                   | 1.0            | 1.01
            min.cleanable.dirty.ratio       | 0                   | 0.0            | NaN
            min.compaction.lag.ms           | 0                   | 0              | -1
            min.insync.replicas             | 1                   | 1              | 0
            retention.bytes                 | -2                  | -2             | 1GB
            retention.ms                    | -1                  | -1             | -2
            retention.ms                    | ' +5 '              | 5              | ''
            segment.bytes                   | 1048576             | 1048576        | 1048575
            segment.ms                      | 1                   | 1              | 0
            unclean.leader.election.enable  | TRUE                | true           | yes
            """)
    void acceptsAndRefusesValuesOnEitherSideOfEachRule(String key, String valid, String stored, String invalid) {
        assertThat(TopicSettings.problemWith(key, valid)).isEmpty();
        assertThat(BUILT_IN.withOverrides(Map.of(key, valid)).overrides()).isEqualTo(Map.of(key, stored));
        assertThat(TopicSettings.problemWith(key, invalid).orElseThrow())
                .startsWith(key + " cannot be '" + invalid + "'. Use ");
    }

    @Test
    void anUnknownSettingIsRefusedByNameWithTheNearestValidOne() {
        assertThat(TopicSettings.problemWith("retension.ms", "1").orElseThrow())
                .contains("no topic setting 'retension.ms'", "Did you mean 'retention.ms'?");
        assertThat(TopicSettings.problemWith("preallocate", "true").orElseThrow())
                .contains("'preallocate'")
                .doesNotContain("Did you mean");
    }

    @Test
    void compactionLagsMayMeetButNotCross() {
        TopicSettings node = TopicSettings.defaults(Map.of("max.compaction.lag.ms", "5"));

        assertThat(node.withOverrides(Map.of("min.compaction.lag.ms", "5")).conflict())
                .isEmpty();
        assertThat(node.withOverrides(Map.of("min.compaction.lag.ms", "6")).conflict())
                .isPresent();
    }

    @Test
    void anyTextIsEitherRefusedInOneShortLineOrStoredInAShortFormThatReadsBackTheSame() {
        var random = new Random(1);
        List<TopicSetting> settingsToTry = List.of(TopicSetting.values());
        List<String> pieces =
                List.of("", " ", "\n", ",", "-", ".", "0", "1", "9", "e", "%s", "delete", "true", "0".repeat(40_000));
        for (int round = 0; round < 5000; round++) {
            String key = settingsToTry.get(random.nextInt(settingsToTry.size())).key();
            var value = new StringBuilder();
            random.ints(random.nextInt(4), 0, pieces.size()).forEach(piece -> value.append(pieces.get(piece)));

            String problem = TopicSettings.problemWith(key, value.toString()).orElse(null);
            if (problem != null) {
                assertThat(problem).hasSizeLessThan(600).doesNotContain("\n");
            } else {
                TopicSettings settings = BUILT_IN.withOverrides(Map.of(key, value.toString()));
                assertThat(settings.overrides().get(key)).hasSizeLessThan(30);
                assertThat(BUILT_IN.withOverrides(settings.overrides())).isEqualTo(settings);
            }
        }
    }
}
