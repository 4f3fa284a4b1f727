package io.millrace.standard;

import static io.millrace.standard.Shell.VERSION_LINE;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.standard.Shell.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LauncherIT {
    private static final String MILLRACE = "\"$DISTRIBUTION/bin/millrace\"";

    private Shell shell;

    @BeforeEach
    void useNoArchive(@TempDir Path folder) {
        shell = new Shell(folder);
        shell.variables.put("MILLRACE_CDS", "off");
    }

    @Test
    void runsFromAnUnpackedTarballThroughSymlinksAndSpaces() throws Exception {
        shell.install();
        shell.output("mkdir bin && ln -s '../my millrace/bin/millrace' bin/a && ln -s a bin/b");

        assertThat(shell.run("bin/b --version")).isEqualTo(new Result(0, VERSION_LINE, ""));
    }

    @Test
    void becomesTheJvmAndPassesArgumentsUntouched() throws Exception {
        shell.writeScript("jdk/bin/java", "echo $$; printf '%s\\n' \"$@\"");
        shell.output("echo 'JAVA_VERSION=\"17.0.1\"' >jdk/release; touch -- -Dglob=matched");

        var lines = shell.output(
                        "echo $$; JAVA_HOME=jdk MILLRACE_OPTS='-Xmx1g -Dglob=*' exec " + MILLRACE + " 'a b' '*' ''")
                .lines()
                .toList();

        assertThat(lines.get(1)).isEqualTo(lines.get(0));
        assertThat(lines).containsSequence("-Xmx1g", "-Dglob=*").endsWith("a b", "*", "");
    }

    @Test
    void leavesTheCollectorToAUserWhoChoosesOne() throws Exception {
        assertThat(shell.run("MILLRACE_OPTS=-XX:+UseG1GC " + MILLRACE + " --version"))
                .isEqualTo(new Result(0, VERSION_LINE, ""));
    }

    @Test
    void keepsTheJvmsMessagesOffStandardOutput() throws Exception {
        Result result = shell.run("MILLRACE_OPTS=-Xmx1k " + MILLRACE + " --version");

        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("initialization of VM");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.8.0_402", "11.0.2"})
    void refusesAnOldJavaWithOrWithoutAReleaseFile(String version) throws Exception {
        shell.writeScript("jdk/bin/java", "echo 'openjdk version \"" + version + "\" 2019-01-15' >&2");
        var refusal = new Result(
                1, "", "millrace: jdk/bin/java is Java " + version + ". Set JAVA_HOME to Java 17 or later.\n");
        assertThat(shell.run("JAVA_HOME=jdk " + MILLRACE)).isEqualTo(refusal);

        shell.writeScript("jdk/bin/java", "exit 9");
        shell.output("echo 'JAVA_VERSION=\"" + version + "\"' >jdk/release");
        assertThat(shell.run("JAVA_HOME=jdk " + MILLRACE)).isEqualTo(refusal);
    }

    @Test
    void saysWhenJavaIsMissing() throws Exception {
        assertThat(shell.run("JAVA_HOME=gone " + MILLRACE).err())
                .startsWith("millrace: JAVA_HOME is gone, which has no");

        shell.output("mkdir tools && ln -s \"$(command -v readlink)\" tools/");
        assertThat(shell.run("JAVA_HOME= PATH=tools " + MILLRACE).err()).startsWith("millrace: Java was not found.");
    }

    @Test
    void printsOneLineAndStopsCleanlyOnSigterm() throws Exception {
        Result result = shell.run("mkfifo ready; " + MILLRACE + " start --port 0 >ready & "
                + "{ read -r line; echo \"$line\"; kill $!; cat; } <ready; wait $!");

        assertThat(result.status()).as("%s", result).isZero();
        assertThat(result.out()).matches(VERSION_LINE.strip() + " is listening on 127.0.0.1:\\d+\n");
        assertThat(result.err()).endsWith("Stopped cleanly\n").doesNotContain("WARN");
    }
}
