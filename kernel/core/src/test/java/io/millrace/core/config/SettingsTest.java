package io.millrace.core.config;

import static io.millrace.core.config.NodeSettings.checked;
import static io.millrace.core.config.NodeSettings.problems;
import static io.millrace.core.config.NodeSettings.sources;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.core.config.NodeSettings.Sync;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    @Test
    void defaultsAloneAreValid() {
        assertThat(checked(sources()))
                .isEqualTo(new NodeSettings(
                        "127.0.0.1",
                        9092,
                        Optional.empty(),
                        8080,
                        Path.of("data").toAbsolutePath(),
                        Sync.ALWAYS,
                        1L << 30,
                        Duration.ofSeconds(30),
                        false,
                        Map.of("retention.ms", "1000")));
    }

    @Test
    void takesASetValueAsItStands() {
        String text = "1@host:9093,${HOME} \"x\" # = {";

        assertThat(checked(sources().assignment("listen.advertised-host=" + text))
                        .advertisedHost())
                .contains(text);
        assertThat(problems(sources().assignment("log.sync")))
                .containsExactly("--set: 'log.sync' is incomplete. Write it as key=value.");
    }

    @Test
    void readsValuesAsPeopleWriteThem() {
        NodeSettings node = checked(sources()
                .set("log.sync", "Every-Second")
                .set("security.allow-anonymous", "TRUE")
                .set("log.segment-size", "8G")
                .set("log.flush-interval", "250")
                .set("listen.port", " 65535 "));

        assertThat(node.sync()).isEqualTo(Sync.EVERY_SECOND);
        assertThat(node.allowAnonymous()).isTrue();
        assertThat(node.segmentBytes()).isEqualTo(8L << 30);
        assertThat(node.flushInterval()).isEqualTo(Duration.ofMillis(250));
        assertThat(node.port()).isEqualTo(65_535);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            listen.port              | 65536  | Use a whole number from 0 to 65535.
            listen.port              | -1     | Use a whole number from 0 to 65535.
            listen.port              | 90.5   | Use a whole number from 0 to 65535.
            log.sync                 | alwys  | Did you mean 'always'? Use one of: always, os, every-second.
            log.segment-size         | 1023   | Use a size from 1024 to 1099511627776 bytes.
            log.segment-size         | big    | Use a size such as 4096, 512 KiB, 64 MiB or 1 GiB.
            log.segment-size         | 99 ZiB | Use a size such as 4096, 512 KiB, 64 MiB or 1 GiB.
            log.flush-interval       | -1 s   | Use a time that is not negative.
            log.flush-interval       | soon   | Use a time such as 250 ms, 30 s, 5 minutes or 7 days.
            security.allow-anonymous | maybe  | Use true or false.
            data.dir                 | ~/data | Only a shell expands ~, so write the path in full.
            """)
    void namesPlaceValueAndFixOfABadValue(String key, String text, String fix) {
        assertThat(problems(sources().set(key, text)))
                .containsExactly("--set: '" + key + "' cannot be '" + text + "'. " + fix);
    }

    @Test
    void listsAllProblemsAtOnce() {
        assertThat(problems(sources()
                        .environment(Map.of("MILLRACE_LISTEN_HOST", ""))
                        .set("listen.port", "http", "--port")
                        .set("log.snyc", "os")
                        .set("millrace.data.dir", "d")
                        .set("unheard.of", "1")
                        .set("metadata.raft.peers", "1@a:1")))
                .containsExactly(
                        "variable MILLRACE_LISTEN_HOST: 'listen.host' needs a value.",
                        "--port: 'listen.port' cannot be 'http'. Use a whole number from 0 to 65535.",
                        "--set: nothing reads 'log.snyc'. Rename it to 'log.sync' or remove it.",
                        "--set: nothing reads 'millrace.data.dir'. Rename it to 'data.dir' or remove it.",
                        "--set: nothing reads 'unheard.of'. Remove it.",
                        "--set: 'metadata.raft.peers' has no effect with the other settings. Remove it.");
    }

    @Test
    void aValueCannotForgeAProblem() {
        assertThat(problems(sources().set("security.allow-anonymous", "a\nb")))
                .containsExactly("--set: 'security.allow-anonymous' cannot be 'a\\nb'. Use true or false.");
    }

    @Test
    void theDefaultStandsInForABadValueAndOnlyTheFirstProblemOfAKeyCounts() {
        Settings settings = sources().set("listen.port", "x").build();

        assertThat(NodeSettings.read(settings).port()).isEqualTo(9092);
        settings.reject("listen.port", "It is taken.");
        settings.reject("console.port", "It is taken.");
        assertThatThrownBy(settings::check).hasMessage("""
                --set: 'listen.port' cannot be 'x'. Use a whole number from 0 to 65535.
                defaults: 'console.port': It is taken.""");
    }

    @Test
    void aSectionMergesAllSourcesAndItsEntriesKeepTheirPlaces() {
        Settings settings = sources()
                .environment(Map.of("MILLRACE_TOPIC_DEFAULTS_SEGMENT_BYTES", "7"))
                .set("topic.defaults.cleanup.policy", "compact,delete")
                .build();

        assertThat(settings.section("topic.defaults"))
                .isEqualTo(Map.of("retention.ms", "1000", "segment.bytes", "7", "cleanup.policy", "compact,delete"));
        settings.reject("topic.defaults.segment.bytes", "Too small.");
        assertThatThrownBy(settings::check)
                .hasMessage(
                        "variable MILLRACE_TOPIC_DEFAULTS_SEGMENT_BYTES: 'topic.defaults.segment.bytes': Too small.");
    }

    @Test
    void aPluginsReadsAreTrackedUnderItsPrefix() {
        Settings settings = sources()
                .set("metadata.raft.peers", "1@a:1")
                .set("metadata.raft.timout", "1s")
                .build();

        assertThat(settings.under("metadata.raft").string("peers")).isEqualTo("1@a:1");
        settings.under("metadata.raft").duration("timeout");
        assertThatThrownBy(settings::check).hasMessage("""
                defaults: 'metadata.raft.timeout' needs a value.
                --set: nothing reads 'metadata.raft.timout'. Rename it to 'metadata.raft.timeout' or remove it.""");
    }

    @Test
    void refusesAReadAfterTheCheck() {
        Settings settings = sources().build();
        settings.check();

        assertThatIllegalStateException().isThrownBy(() -> settings.string("listen.host"));
    }

    @Test
    void ignoresWhatKubernetesInjectsAndOtherProgramsVariables() {
        Map<String, String> injected = Map.of(
                "MILLRACE_SERVICE_HOST", "10.0.0.1",
                "MILLRACE_SERVICE_PORT", "9092",
                "MILLRACE_SERVICE_PORT_KAFKA", "9092",
                "MILLRACE_PORT", "tcp://10.0.0.1:9092",
                "MILLRACE_PORT_9092_TCP", "tcp://10.0.0.1:9092",
                "MILLRACE_PORT_9092_TCP_PORT", "9092",
                "MILLRACE_0_PORT_9092_TCP_ADDR", "10.0.0.1",
                "MILLRACE_CONSOLE_PORT", "tcp://10.0.0.2:80",
                "LOG_SYNC", "os");

        assertThat(checked(sources().environment(injected))).isEqualTo(checked(sources()));
    }

    @Test
    void refusesAMisspeltVariable() {
        assertThat(problems(sources().environment(Map.of("MILLRACE_LOG_SNYC", "os"))))
                .containsExactly("variable MILLRACE_LOG_SNYC: nothing reads 'MILLRACE_LOG_SNYC'."
                        + " Rename it to 'MILLRACE_LOG_SYNC' or remove it.");
    }

    @Test
    void noTextMakesAReaderThrow() {
        List<String> pieces =
                List.of("", " ", "-", ".", "0", "9999999999", "e", "E9", "k", "MiB", "s", "d", "NaN", "\0");
        List<String> keys = List.of("listen.port", "data.dir", "log.sync", "log.segment-size", "log.flush-interval");
        Random random = new Random(1);
        for (int round = 0; round < 500; round++) {
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(5), 0, pieces.size()).forEach(i -> text.append(pieces.get(i)));
            SettingsBuilder sources = sources();
            keys.forEach(key -> sources.set(key, text.toString()));

            assertThat(problems(sources)).as("%s", text).allMatch(problem -> problem.startsWith("--set: '"));
        }
    }
}
