package io.millrace.core.config;

import static io.millrace.core.config.NodeSettings.checked;
import static io.millrace.core.config.NodeSettings.problems;
import static io.millrace.core.config.NodeSettings.sources;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.core.config.NodeSettings.Sync;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigFilesTest {
    @TempDir
    Path folder;

    @Test
    void setOverridesTheEnvironmentWhichOverridesTheFile() throws IOException {
        Path file = write("a.conf", "millrace { listen.port = 1, console.port = 1, log.sync = os }");
        var variables = Map.of(
                "MILLRACE_LISTEN_PORT", "2", "MILLRACE_CONSOLE_PORT", "2", "MILLRACE_SECURITY_ALLOW_ANONYMOUS", "true");

        NodeSettings node = checked(sources().file(file).environment(variables).set("listen.port", "3"));

        assertThat(node.sync()).isEqualTo(Sync.OS);
        assertThat(node.consolePort()).isEqualTo(2);
        assertThat(node.allowAnonymous()).isTrue();
        assertThat(node.port()).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.conf", "a.properties", "no-extension"})
    void readsAWindowsFileAsACleanOne(String name) throws IOException {
        Path file =
                write(name, "\uFEFFmillrace.log.sync = os \r\n\r\n# note \\\r\n  millrace.listen.host=hôte\t\r\n\r\n");

        assertThat(checked(sources().file(file)))
                .isEqualTo(checked(sources().set("log.sync", "os").set("listen.host", "hôte")));
    }

    @Test
    void refusesLineEndsThatWouldMakeTheWholeFileAComment() throws IOException {
        Path file = write("a.conf", "# note\rmillrace.log.sync = os\r");

        assertThat(problems(sources().file(file))).singleElement().asString().contains("lone carriage return");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.conf", "a.properties"})
    void namesFileAndLine(String name) throws IOException {
        Path file = write(name, "# note\nmillrace.listen.port = x\n\nmillrace.log.snyc = os\nlog.sync = os\n");

        assertThat(problems(sources().file(file)))
                .containsExactlyInAnyOrder(
                        file + ": 2: 'listen.port' cannot be 'x'. Use a whole number from 0 to 65535.",
                        file + ": 4: nothing reads 'millrace.log.snyc'. Rename it to 'millrace.log.sync' or remove it.",
                        file + ": 5: 'log.sync' is outside the root 'millrace'."
                                + " Rename it to 'millrace.log.sync' or remove it.");
    }

    @Test
    void joinsContinuedPropertiesAndCountsTheirLines() throws IOException {
        Path file = write("a.properties", "millrace.listen.host = a,\\\n  b\\\\\nmillrace.listen = 1\n");

        assertThat(NodeSettings.read(sources().file(file).build()).host()).isEqualTo("a,b\\");
        assertThat(problems(sources().file(file))).singleElement().asString().startsWith(file + ": 3: nothing reads");
    }

    @Test
    void keepsHoconsListsQuotedKeysSubstitutionsAndIncludes() throws IOException {
        write("more.conf", "millrace.listen.port = 7");
        Path file = write("a.conf", """
                include "more.conf"
                millrace.topic.defaults {
                  "retention.ms" = ${millrace.listen.port}
                  cleanup.policy = [compact, delete]
                  ratio = 0.50
                }
                """);

        assertThat(checked(sources().file(file)).topicDefaults())
                .isEqualTo(Map.of("retention.ms", "7", "cleanup.policy", "compact,delete", "ratio", "0.50"));
    }

    @Test
    void refusesAMissingFileOrAFolder() {
        assertThat(problems(sources().file(folder.resolve("gone.conf")).file(folder)))
                .hasSize(2)
                .allMatch(problem -> problem.contains("no such configuration file"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\nmillrace.listen.host = a:b", "\nmillrace.listen.host = ${nowhere}"})
    void reportsBrokenHoconWithItsLineBesideOtherProblems(String text) throws IOException {
        Path file = write("a.conf", text);

        assertThat(problems(sources().file(file).set("log.sync", "never")))
                .satisfiesExactly(
                        first -> assertThat(first).startsWith(file + ": 2: "),
                        second -> assertThat(second).startsWith("--set: 'log.sync'"));
    }

    @Test
    void reportsABadEscapeInProperties() throws IOException {
        Path file = write("a.properties", "millrace.data.dir = C:\\users");

        assertThat(problems(sources().file(file)))
                .containsExactly(file + ": cannot be read: line 1 has a bad escape; write each backslash twice.");
    }

    @Test
    void refusesAValueInAnotherEncodingButNotAComment() throws IOException {
        Path file = Files.writeString(folder.resolve("a.conf"), "# é\nmillrace.data.dir = données", ISO_8859_1);

        assertThat(problems(sources().file(file)))
                .singleElement()
                .asString()
                .startsWith(file + ": 2: 'data.dir' holds bytes that are not text");
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
