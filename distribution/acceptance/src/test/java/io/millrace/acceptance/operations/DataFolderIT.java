package io.millrace.acceptance.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.MillraceOnly;
import io.millrace.acceptance.support.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@MillraceOnly("runs bin/millrace")
class DataFolderIT {
    @TempDir
    private Path folder;

    @Test
    void refusesAFolderThatCannotBeMade() throws Exception {
        Path file = Files.createFile(folder.resolve("regular-file"));

        Refusal.assertOneLine(Server.spec(file.resolve("data")), file.toString());
    }

    @Test
    void refusesAFolderInUseAndLeavesItsOwnerRunning() throws Exception {
        try (Server owner = Server.start(folder)) {
            TopicPartition partition = owner.createTopic(1).partition(0);
            owner.write(partition, List.of("before"));

            Refusal.assertOneLine(Server.spec(folder), folder.toString(), "another");

            owner.write(partition, List.of("after"));
            assertThat(owner.readValues(partition)).containsExactly("before", "after");
        }
    }

    @Test
    void refusesANewerFormatAndLeavesTheFolderUntouched() throws Exception {
        try (Server server = Server.start(folder)) {
            server.write(server.createTopic(1).partition(0), List.of("precious"));
        }
        Path properties = folder.resolve("node.properties");
        assertThat(Files.readAllLines(properties)).contains("format.version=1");
        Files.writeString(properties, Files.readString(properties).replace("format.version=1", "format.version=2"));
        Map<Path, String> before = fingerprints();

        Refusal.assertOneLine(Server.spec(folder), folder.toString(), "version", "2");

        assertThat(fingerprints()).isEqualTo(before);
    }

    @Test
    void worksInAFolderWithSpacesAndQuotesInItsName() throws Exception {
        Path awkward = folder.resolve("it's \"my\" $data");
        try (Server server = Server.start(awkward)) {
            TopicPartition partition = server.createTopic(1).partition(0);
            server.write(partition, List.of("stored"));

            assertThat(server.readValues(partition)).containsExactly("stored");
            assertThat(awkward.resolve("node.properties")).exists();
        }
    }

    private Map<Path, String> fingerprints() throws IOException {
        var fingerprints = new TreeMap<Path, String>();
        try (Stream<Path> entries = Files.walk(folder)) {
            for (Path entry : entries.toList()) {
                int content = Files.isRegularFile(entry) ? Arrays.hashCode(Files.readAllBytes(entry)) : 0;
                fingerprints.put(entry, Files.getLastModifiedTime(entry) + " " + content);
            }
        }
        return fingerprints;
    }
}
