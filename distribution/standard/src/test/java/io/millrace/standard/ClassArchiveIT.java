package io.millrace.standard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Except in the first test, a script stands in for Java: it counts its dumps and prints the archive that it is given. */
class ClassArchiveIT {
    private static final String MILLRACE = "'my millrace/bin/millrace'";
    private static final String FAKE_JAVA = """
            for argument; do
              case $argument in -XX:SharedArchiveFile=*) archive=${argument#*=} ;; esac
            done
            case "$*" in
              *-Xshare:dump*) echo dump >>dumps; echo classes >"$archive"; eval "${DURING_DUMP:-}" ;;
              *) printf %s "${archive:-}" ;;
            esac""";

    private Shell shell;

    @BeforeEach
    void install(@TempDir Path folder) throws Exception {
        shell = new Shell(folder);
        shell.install();
        shell.writeScript("jdk/bin/java", FAKE_JAVA);
        shell.output("echo 'JAVA_VERSION=\"17\"' >jdk/release");
        shell.variables.put("JAVA_HOME", folder.resolve("jdk").toString());
        shell.variables.put("MILLRACE_CDS", "wait");
    }

    @Test
    void anUnpackedTarballGetsAnArchiveThatARealJvmUses() throws Exception {
        shell.variables.put("JAVA_HOME", System.getProperty("java.home"));

        // Java 17 archives no classes from a jar whose path has a space.
        assertThat(shell.output("mv my* plain; MILLRACE_OPTS=-Xlog:class+load plain/bin/millrace --version"))
                .contains("io.millrace.cli.Main source: shared objects file");
    }

    @Test
    void concurrentStartsDoNotWaitAndShareOneDump() throws Exception {
        shell.variables.put("MILLRACE_CDS", "auto");
        shell.variables.put("DURING_DUMP", "read -r go <gate");

        assertThat(shell.output("mkfifo gate; " + MILLRACE)).isEmpty();
        await().atMost(Duration.ofMinutes(1))
                .until(() -> shell.run("test -s dumps").status() == 0);
        assertThat(shell.output("MILLRACE_CDS=wait " + MILLRACE)).isEmpty();
        shell.output("echo go >gate");

        await().atMost(Duration.ofMinutes(1))
                .until(() -> !shell.output("ls my*/lib/cds").contains(".lock"));
        assertThat(shell.output(MILLRACE)).endsWith(".jsa");
        assertThat(dumps()).isEqualTo(1);
    }

    @Test
    void aDumpKilledHalfWayIsNeverUsedAndIsMadeAgain() throws Exception {
        String killTheLockHolder = "DURING_DUMP='kill -9 $(readlink my*/lib/cds/*.lock) $$' ";

        assertThat(shell.output(killTheLockHolder + MILLRACE)).isEmpty();
        assertThat(shell.output(MILLRACE)).endsWith(".jsa");
        assertThat(shell.output("ls my*/lib/cds")).matches("\\d+\\.jsa\nclasses.txt\n");
    }

    @Test
    void aJavaThatCannotDumpIsAskedOnlyOnce() throws Exception {
        assertThat(shell.output("DURING_DUMP='exit 1' " + MILLRACE + "; " + MILLRACE))
                .isEmpty();
        assertThat(dumps()).isEqualTo(1);
    }

    @Test
    void otherJarsOrAnotherJavaGetAnotherArchiveAndOldOnesGo() throws Exception {
        String first = shell.output(MILLRACE);
        assertThat(shell.output(MILLRACE)).isEqualTo(first);
        assertThat(shell.output("cp -R jdk jdk2; JAVA_HOME=jdk2 " + MILLRACE)).isNotEqualTo(first);
        shell.output("for n in 1 2 3 4; do echo >'my millrace'/lib/$n.jar; " + MILLRACE + "; done");

        assertThat(dumps()).isEqualTo(6);
        assertThat(shell.output("ls my*/lib/cds/*.jsa").lines()).hasSize(4);
    }

    @Test
    void takesNoArchiveFromAFolderThatOthersCanWrite() throws Exception {
        assertThat(shell.output(MILLRACE)).contains("/lib/cds/");
        assertThat(shell.output("chmod 1777 my*/lib/cds; " + MILLRACE)).contains("/.cache/millrace/");
        assertThat(shell.output("chmod g+w .cache; " + MILLRACE)).isEmpty();
    }

    private long dumps() throws Exception {
        return shell.output("cat dumps").lines().count();
    }
}
