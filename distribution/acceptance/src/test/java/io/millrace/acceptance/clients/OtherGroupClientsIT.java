package io.millrace.acceptance.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.millrace.acceptance.support.Program;
import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.Texts;
import io.millrace.acceptance.support.Topic;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs a small program for each client. Each takes an address, a topic and a count. It joins the group of the topic's
 * name, prints that many values, commits and leaves.
 */
@Tag("clients")
class OtherGroupClientsIT {
    private static final Path PROGRAMS = Path.of(System.getProperty("acceptance.clients"));
    private static final List<String> LINES = Texts.numbered(200);

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"2.1", "2.8", "3.9"})
    void anOlderJavaConsumerResumesFromItsCommitAfterAKill(String release) throws Exception {
        String classPath =
                PROGRAMS.resolve("java-" + release + "/*") + File.pathSeparator + PROGRAMS.resolve("libraries/*");
        assertResumes(
                Program.JAVA,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classPath,
                PROGRAMS.resolve("ReadInGroup.java").toString());
    }

    @Test
    void kafkaPythonResumesFromItsCommitAfterAKill() throws Exception {
        String python = "/usr/bin/python3";
        assumeTrue(Program.works(folder, python, "-c", "import kafka"), "python3-kafka is not installed");
        assertResumes(python, PROGRAMS.resolve("read_in_group.py").toString());
    }

    @Test
    void kafkajsResumesFromItsCommitAfterAKill() throws Exception {
        assertResumes("node", PROGRAMS.resolve("kafkajs/read-in-group.js").toString());
    }

    @Test
    void librdkafkaResumesFromItsCommitAfterAKill() throws Exception {
        assumeTrue(Program.works(folder, "kcat", "-V"), "kcat is not installed");

        assertResumes("sh", "-c", "exec kcat -b \"$0\" -G \"$1\" -e -X auto.offset.reset=earliest \"$1\"");
    }

    private void assertResumes(String... program) throws Exception {
        try (Server server = Server.start(folder.resolve("data"))) {
            Topic topic = server.createTopic(1);
            List<String> command = new ArrayList<>(List.of(program));
            command.addAll(List.of(server.address(), topic.name(), "100"));
            server.write(topic.partition(0), LINES.subList(0, 100));
            assertThat(Program.run(folder, command).assertSucceeded().stdout().lines())
                    .isEqualTo(LINES.subList(0, 100));

            server.process().kill();
            server.restart();
            server.write(topic.partition(0), LINES.subList(100, 200));

            assertThat(Program.run(folder, command).assertSucceeded().stdout().lines())
                    .isEqualTo(LINES.subList(100, 200));
        }
    }
}
