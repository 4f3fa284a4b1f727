package io.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the command with a real broker, which is asked to stop as soon as it has started. */
class MainTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private final Map<String, String> variables = new HashMap<>();

    @TempDir
    Path home;

    private Path conf;

    @BeforeEach
    void install() throws IOException {
        conf = Files.writeString(Files.createDirectory(home.resolve("conf")).resolve("millrace.conf"), "");
        variables.put("MILLRACE_DATA_DIR", home.resolve("data").toString());
        variables.put("MILLRACE_LISTEN_PORT", "0");
    }

    @Test
    void printsItsVersion() {
        assertThat(run("--version")).isZero();
        assertThat(out.toString()).matches("Millrace \\d+\\.\\d+\\.\\d+\\S*\n");
    }

    @Test
    void helpHasExamples() {
        assertThat(run("start", "--help")).isZero();
        assertThat(out.toString()).contains("--data-dir", "millrace start --set log.sync=os");
    }

    @Test
    void showsItsCommandsWhenGivenNone() {
        assertThat(run()).isEqualTo(ExitCode.USAGE);
        assertThat(err.toString()).contains("Usage: millrace", "start");
    }

    @Test
    void aMisspeltOptionGetsOneLineWithTheNearestName() {
        assertThat(run("start", "--prot", "1")).isEqualTo(ExitCode.USAGE);
        assertThat(err.toString()).hasLineCount(1).contains("--prot", "Did you mean '--port'?");
    }

    @Test
    void printsOneLineOnceServingAndIgnoresTheLaunchersVariables() {
        variables.put("MILLRACE_OPTS", "-Xmx1g");

        assertThat(run("start", "--data-dir", home.resolve("my data").toString()))
                .isZero();
        assertThat(out.toString()).matches("Millrace \\S+ is listening on 127.0.0.1:[1-9]\\d*\n");
        assertThat(home.resolve("my data")).isNotEmptyDirectory();
        assertThat(home.resolve("data")).doesNotExist();
    }

    @Test
    void listsTheProblemsOfAllSourcesAndTouchesNothing() throws IOException {
        Files.writeString(conf, "millrace.log.snyc = os");
        Files.createDirectories(home.resolve("plugins/empty"));
        variables.put("MILLRACE_NODE_ID", "one");

        assertThat(run("start", "--port", "99999", "--set", "metadata.store=locl"))
                .isEqualTo(ExitCode.USAGE);
        assertThat(err.toString())
                .hasLineCount(5)
                .contains(conf + ": 1", "plugins/empty", "variable MILLRACE_NODE_ID", "--port", "'local'");
        assertThat(out.toString()).isEmpty();
        assertThat(home.resolve("data")).doesNotExist();
    }

    @Test
    void aConfigFileReplacesTheDistributions() throws IOException {
        Files.writeString(conf, "{ broken");
        Path other = Files.writeString(home.resolve("other.properties"), "millrace.log.sync=os");

        assertThat(run("start", "--config", other.toString())).isZero();
    }

    @Test
    void aPortInUseGetsOneLine() throws IOException {
        try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String port = Integer.toString(taken.getLocalPort());

            assertThat(run("start", "--port", port)).isEqualTo(ExitCode.FAILED);
            assertThat(err.toString()).hasLineCount(1).contains(port);
        }
    }

    private int run(String... arguments) {
        return Main.commandLine(new Surroundings(Optional.of(home), variables, Runnable::run))
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(arguments);
    }
}
