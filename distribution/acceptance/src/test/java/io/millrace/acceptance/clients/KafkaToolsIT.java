package io.millrace.acceptance.clients;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.Batches;
import io.millrace.acceptance.support.Connection;
import io.millrace.acceptance.support.Program;
import io.millrace.acceptance.support.RawPartition;
import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.SharedServer;
import io.millrace.acceptance.support.Topic;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.record.internal.CompressionType;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Apache Kafka's own command-line tools, which the profile puts on the class path. */
@Tag("clients")
@ExtendWith(SharedServer.class)
class KafkaToolsIT {
    private final Server server;

    @TempDir
    private Path folder;

    KafkaToolsIT(Server server) {
        this.server = server;
    }

    @Test
    void topicsAreCreatedChangedDescribedAndDeleted() throws Exception {
        String topic = Topic.uniqueName();

        run("TopicCommand", "--create --partitions 2 --config retention.ms=-1 --topic " + topic);
        run("TopicCommand", "--alter --partitions 3 --topic " + topic);
        run(
                "ConfigCommand",
                "--alter --add-config cleanup.policy=compact --delete-config retention.ms --topic " + topic);

        assertThat(run("TopicCommand", "--describe --topic " + topic))
                .contains("PartitionCount: 3", "cleanup.policy=compact");
        assertThat(run("ConfigCommand", "--describe --topic " + topic))
                .contains("cleanup.policy=compact")
                .doesNotContain("retention.ms");
        assertThat(run("ConfigCommand", "--describe --all --broker 1")).contains("num.partitions=1");
        run("TopicCommand", "--delete --topic " + topic);
        assertThat(run("TopicCommand", "--list")).doesNotContain(topic);
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void theConsoleToolsWriteAndReadInAGroup(String protocol) throws Exception {
        String topic = server.createTopic(1).name();
        Path lines = Files.write(folder.resolve("lines"), List.of("one", "two", "three"));
        List<String> piped = new ArrayList<>(List.of("sh", "-c", "exec \"$@\" < \"$0\"", lines.toString()));
        piped.addAll(command("ConsoleProducer", "--topic " + topic));
        Program.run(folder, piped).assertSucceeded();
        String read =
                "--topic %1$s --group %1$s --from-beginning --command-property group.protocol=%2$s --max-messages "
                        .formatted(topic, protocol);

        assertThat(run("consumer.ConsoleConsumer", read + 2).lines())
                .containsSubsequence("one", "two")
                .doesNotContain("three");
        assertThat(groups("--describe --group " + topic)).containsPattern(topic + " +0 +2 +3 +1 ");
        assertThat(run("consumer.ConsoleConsumer", read + 1).lines())
                .contains("three")
                .doesNotContain("one");
    }

    @Test
    void aGroupIsMovedToAnOffsetATimeTheStartOrTheEndAndDeleted() throws Exception {
        Topic topic = server.createTopic(1);
        String group = topic.name();
        try (Connection connection = server.connect()) {
            new RawPartition(connection, topic).append(Batches.timed(CompressionType.NONE, 10, 20, 30));
        }
        var moves = Map.of(
                "--to-latest",
                3L,
                "--to-earliest",
                0L,
                "--to-offset 1",
                1L,
                "--to-datetime " + Instant.ofEpochMilli(Batches.RECENTLY + 25),
                2L);

        for (Map.Entry<String, Long> move : moves.entrySet()) {
            groups("--reset-offsets --execute --group %1$s --topic %1$s %2$s".formatted(group, move.getKey()));
            assertThat(server.committed(group).get(topic.partition(0)).offset())
                    .as(move.getKey())
                    .isEqualTo(move.getValue());
        }

        assertThat(groups("--list --state")).containsPattern(group + " +Empty");
        groups("--delete --group " + group);
        assertThat(server.committed(group)).isEmpty();
    }

    private String groups(String arguments) throws Exception {
        return run("consumer.group.ConsumerGroupCommand", arguments);
    }

    private String run(String tool, String arguments) throws Exception {
        return Program.run(folder, command(tool, arguments)).assertSucceeded().stdout();
    }

    private List<String> command(String tool, String arguments) {
        List<String> command = new ArrayList<>(List.of(
                Program.JAVA,
                "-XX:TieredStopAtLevel=1",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                "-cp",
                System.getProperty("java.class.path"),
                "org.apache.kafka.tools." + tool,
                "--bootstrap-server",
                server.address()));
        command.addAll(List.of(arguments.split(" ", -1)));
        return command;
    }
}
