package io.millrace.standard;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.standard.Shell.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher at the root of a small source tree, with a script that stands in for Maven and counts its builds. */
class SourceLauncherIT {
    private static final String MILLRACE = "'my tree/millrace'";
    private static final String FAKE_MAVEN = """
            echo build >>../builds; echo 'Maven speaks'; cat >/dev/null
            bin=distribution/standard/target/millrace/bin
            mkdir -p $bin && cp ../launcher $bin/millrace
            eval "${DURING_BUILD:-}"
            sh distribution/standard/src/build/sources.sh record "${STARTED:-2100-01-01T00:00:00.000Z}"
            """;

    private Shell shell;

    @BeforeEach
    void layOutATree(@TempDir Path folder) throws Exception {
        shell = new Shell(folder);
        shell.writeScript("tools/mvn", FAKE_MAVEN);
        shell.writeScript("launcher", "echo \"ran $*\"; [ \"${1:-}\" != produce ] || cat");
        shell.variables.put("PATH", folder.resolve("tools") + ":" + System.getenv("PATH"));
        shell.output("""
                set -e; mkdir 'my tree'; cd 'my tree'
                mkdir -p distribution/standard/src/build spi/src/main spi/src/test
                cp "$DISTRIBUTION/../../../../millrace" .
                cp "$DISTRIBUTION/../../src/build/sources.sh" distribution/standard/src/build
                echo a >pom.xml; echo a >'spi/src/main/A file.java'
                """);
    }

    @Test
    void buildsOnceAndLeavesInputAndOutputToTheCommand() throws Exception {
        Result first = shell.run("echo record | " + MILLRACE + " produce");

        assertThat(first.out()).isEqualTo("ran produce\nrecord\n");
        assertThat(first.err()).contains("Maven speaks");
        assertThat(shell.run("ln -s " + MILLRACE + " link; ./link x")).isEqualTo(new Result(0, "ran x\n", ""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo b >pom.xml",
                "rm spi/src/main/*",
                "mv spi/src/main/* spi/src/main/B.java",
                "mkdir spi/src/main/target; touch -t 200001010000 spi/src/main/target/Old.java",
                "rm -r distribution/standard/target/millrace"
            })
    void buildsAgainAfterAChange(String change) throws Exception {
        shell.output(MILLRACE + " && (cd 'my tree' && " + change + ") && " + MILLRACE);

        assertThat(builds()).isEqualTo(2);
    }

    @Test
    void trustsABuildThatMavenMadeAloneAndIgnoresTestsAndDocs() throws Exception {
        shell.output("cd 'my tree' && mvn verify </dev/null && touch README.md spi/src/test/T.java && ./millrace");

        assertThat(builds()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"exit 1", "kill -9 $$"})
    void aFailedOrInterruptedBuildIsNotFreshEvenIfTheChangeIsUndone(String end) throws Exception {
        Result failed = shell.run(MILLRACE + " >&2; echo b >'my tree/pom.xml'; DURING_BUILD='" + end + "' " + MILLRACE);
        shell.output("echo a >'my tree/pom.xml'; " + MILLRACE);

        assertThat(failed.status()).isEqualTo(1);
        assertThat(failed.out()).isEmpty();
        assertThat(builds()).isEqualTo(3);
    }

    @Test
    void aBuildDuringWhichASourceChangedIsNotFresh() throws Exception {
        shell.output("STARTED=2001-01-01T00:00:00.000Z " + MILLRACE + " && " + MILLRACE);

        assertThat(builds()).isEqualTo(2);
    }

    @Test
    void concurrentStartsShareOneBuild() throws Exception {
        assertThat(shell.output("for n in 1 2 3 4; do " + MILLRACE + " x & done; wait"))
                .isEqualTo("ran x\n".repeat(4));
        assertThat(builds()).isEqualTo(1);
    }

    private long builds() throws Exception {
        return shell.output("cat builds").lines().count();
    }
}
