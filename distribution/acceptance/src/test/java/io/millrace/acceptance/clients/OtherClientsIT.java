package io.millrace.acceptance.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.millrace.acceptance.support.Program;
import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.SharedServer;
import io.millrace.acceptance.support.Texts;
import io.millrace.acceptance.support.Topic;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.record.internal.CompressionType;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs a small program for each client. Each takes an address, a topic, a codec and a file. It creates the topic with
 * {@code retention.ms=-1}, writes the lines of the file with their number as key and a header {@code via=client}, and prints
 * what it then learns from the broker.
 */
@Tag("clients")
@ExtendWith(SharedServer.class)
class OtherClientsIT {
    private static final Path PROGRAMS = Path.of(System.getProperty("acceptance.clients"));
    private static final List<String> LINES = Texts.numbered(5000);

    private final String topic = Topic.uniqueName();
    private final Server server;

    @TempDir
    private Path folder;

    OtherClientsIT(Server server) {
        this.server = server;
    }

    static Stream<Arguments> javaClients() {
        return Stream.of("2.1", "2.8", "3.9")
                .flatMap(release -> Stream.of(CompressionType.values()).map(codec -> arguments(release, codec)));
    }

    @ParameterizedTest(name = "{0} with {1}")
    @MethodSource("javaClients")
    void anOlderJavaClientCreatesWritesAndReads(String release, CompressionType codec) throws Exception {

        String classPath =
                PROGRAMS.resolve("java-" + release + "/*") + File.pathSeparator + PROGRAMS.resolve("libraries/*");

        Program program = run(
                codec,
                Program.JAVA,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classPath,
                PROGRAMS.resolve("RoundTrip.java").toString());

        assertThat(program.stdout().lines()).isEqualTo(LINES);
    }

    @ParameterizedTest
    @EnumSource(names = {"NONE", "GZIP"})
    void kafkaPythonCreatesWritesAndReads(CompressionType codec) throws Exception {
        String python = "/usr/bin/python3";
        assumeTrue(Program.works(folder, python, "-c", "import kafka"), "python3-kafka is not installed");

        assertThat(run(codec, python, PROGRAMS.resolve("round_trip.py").toString())
                        .stdout()
                        .lines())
                .isEqualTo(LINES);
    }

    /** kafkajs consumes only in groups. */
    @ParameterizedTest
    @EnumSource(names = {"NONE", "GZIP"})
    void kafkajsCreatesWritesAndDescribes(CompressionType codec) throws Exception {
        Program program =
                run(codec, "node", PROGRAMS.resolve("kafkajs/write.js").toString());

        assertThat(program.stdout().lines()).containsExactly("offsets 0 to " + LINES.size(), "retention.ms -1");
    }

    /** Also checks with the current client what the program stored. */
    private Program run(CompressionType codec, String... program) throws Exception {
        Path file = Files.write(folder.resolve("lines"), LINES);
        var command = new ArrayList<>(List.of(program));
        command.addAll(List.of(server.address(), topic, codec.name, file.toString()));

        Program ran = Program.run(folder, command).assertSucceeded();

        var created = new Topic(topic, server.describe(topic).topicId());
        assertThat(server.setting(created, "retention.ms").value()).isEqualTo("-1");
        assertThat(server.storedCodecs(created)).contains(codec);
        assertThat(server.read(created.partition(0))).hasSameSizeAs(LINES).allSatisfy(record -> {
            assertThat(record.key()).isEqualTo(String.valueOf(record.offset()));
            assertThat(record.value()).isEqualTo(LINES.get((int) record.offset()));
            assertThat(record.headers()).containsExactly(new RecordHeader("via", "client".getBytes(UTF_8)));
        });
        return ran;
    }
}
