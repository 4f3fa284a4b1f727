package io.millrace.acceptance.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.millrace.acceptance.support.Batches;
import io.millrace.acceptance.support.Connection;
import io.millrace.acceptance.support.MillraceOnly;
import io.millrace.acceptance.support.Program;
import io.millrace.acceptance.support.RawPartition;
import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.SharedServer;
import io.millrace.acceptance.support.Texts;
import io.millrace.acceptance.support.Topic;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.record.internal.CompressionType;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(SharedServer.class)
class KcatIT {
    @TempDir
    private static Path folder;

    private Server server;
    private Topic topic;

    @BeforeAll
    static void needsKcat() throws Exception {
        assumeTrue(Program.works(folder, "kcat", "-V"), "kcat is not installed");
    }

    @BeforeEach
    void createTopic(Server shared) throws Exception {
        server = shared;
        topic = server.createTopic(1);
    }

    @Test
    void w4ListsEveryTopic() throws Exception {
        String listing = kcat("-L").stdout();

        assertThat(listing)
                .contains(" at " + server.address())
                .contains("topic \"%s\" with 1 partitions".formatted(topic.name()));
        assertThat(server.topicNames()).allSatisfy(name -> assertThat(listing).contains('"' + name + '"'));
    }

    @Test
    void returnsABinaryFileByteForByte() throws Exception {
        var bytes = new byte[900_000];
        new Random(1).nextBytes(bytes);
        Path file = Files.write(folder.resolve("binary"), bytes);

        kcat("-P", "-t", topic.name(), file.toString());

        assertThat(consume("-f", "%s").stdoutFile()).hasSameBinaryContentAs(file);
    }

    @ParameterizedTest
    @EnumSource
    void w2StoresLinesInTheChosenCodecAndReturnsThemByteForByte(CompressionType codec) throws Exception {
        List<String> lines = Texts.numbered(50_000);
        Path file = Files.write(folder.resolve("lines"), lines);

        kcat("-P", "-t", topic.name(), "-z", codec.name, "-X", "enable.idempotence=true", "-l", file.toString());

        // librdkafka sends a batch as it is when compressing would not shrink it, as for one short record.
        assertThat(server.storedCodecs(topic)).contains(codec).isSubsetOf(codec, CompressionType.NONE);
        assertThat(consume("-X", "check.crcs=true").stdoutFile()).hasSameBinaryContentAs(file);
        assertThat(server.readValues(topic.partition(0))).isEqualTo(lines);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gzip", "snappy", "lz4", "zstd"})
    void p4ReadsWhatTheBrokerCompressed(String codec) throws Exception {
        topic = server.createTopic(1, Map.of("compression.type", codec));
        List<String> lines = Texts.numbered(5000);

        server.write(topic.partition(0), lines, Map.of("batch.size", 300_000, "linger.ms", 50));

        assertThat(consume("-X", "check.crcs=true").stdout().lines()).isEqualTo(lines);
    }

    @Test
    void carriesKeysAndHeaders() throws Exception {
        Path file = Files.write(folder.resolve("keyed"), List.of("wheel:turns", "race:flows"));

        kcat("-P", "-t", topic.name(), "-K", ":", "-H", "mill=old", "-H", "river=fast", "-l", file.toString());

        assertThat(consume("-f", "%o %k %s %h\n").stdout().lines())
                .containsExactly("0 wheel turns mill=old,river=fast", "1 race flows mill=old,river=fast");
    }

    @Test
    void createsATopicByWritingToIt() throws Exception {
        String name = Topic.uniqueName();

        kcat(
                "-P",
                "-t",
                name,
                "-l",
                Files.writeString(folder.resolve("line"), "first\n").toString());

        assertThat(server.readValues(new TopicPartition(name, 0))).containsExactly("first");
    }

    @Test
    void startsFromATimeOrFromBeforeTheEnd() throws Exception {
        try (Connection connection = server.connect()) {
            new RawPartition(connection, topic).append(Batches.timed(CompressionType.NONE, 10, 20, 30));
        }

        assertThat(consume("-o", "s@" + (Batches.RECENTLY + 15)).stdout().lines())
                .containsExactly("at 20", "at 30");
        assertThat(consume("-o", "-1").stdout().lines()).containsExactly("at 30");
    }

    @Test
    @MillraceOnly("does not wait 15 s to compact")
    void c2ReadsAcrossTheGapsOfACompactedTopicToItsEnd() throws Exception {
        topic = server.createTopic(
                1, Map.of("cleanup.policy", "compact", "max.compaction.lag.ms", "200", "delete.retention.ms", "0"));
        Path file = Files.write(folder.resolve("changes"), List.of("a:1", "b:1", "a:2", "c:1", "c:"));

        kcat("-P", "-t", topic.name(), "-K", ":", "-Z", "-X", "batch.num.messages=2", "-l", file.toString());

        Server.patiently()
                .untilAsserted(() -> assertThat(consume("-X", "check.crcs=true", "-f", "%o %k %s\n")
                                .stdout()
                                .lines())
                        .containsExactly("1 b 1", "2 a 2"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"range", "cooperative-sticky"})
    void aGroupResumesFromItsCommit(String assignor) throws Exception {
        for (List<String> lines : List.of(List.of("one", "two"), List.of("three"))) {
            server.write(topic.partition(0), lines);

            Program member = kcat(
                    "-G",
                    topic.name(),
                    "-e",
                    "-X",
                    "auto.offset.reset=earliest",
                    "-X",
                    "fetch.wait.max.ms=10",
                    "-X",
                    "partition.assignment.strategy=" + assignor,
                    topic.name());

            assertThat(member.stdout().lines()).isEqualTo(lines);
        }
    }

    private Program consume(String... options) throws Exception {
        Stream<String> toTheEnd = Stream.of("-C", "-t", topic.name(), "-e", "-X", "fetch.wait.max.ms=10");
        return kcat(Stream.concat(toTheEnd, Stream.of(options)).toArray(String[]::new));
    }

    private Program kcat(String... arguments) throws Exception {
        return Program.run(
                        folder,
                        Stream.concat(Stream.of("kcat", "-b", server.address()), Stream.of(arguments))
                                .toList())
                .assertSucceeded();
    }
}
