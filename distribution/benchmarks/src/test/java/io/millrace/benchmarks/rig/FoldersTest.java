package io.millrace.benchmarks.rig;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FoldersTest {
    @Test
    void aPartitionCountsAsPresentUntilItsFilesAreGoneHoweverItIsRenamed(@TempDir Path data) throws IOException {
        Path logs = Files.createDirectory(data.resolve("logs"));
        Set<Path> before = Folders.within(data);
        Files.createFile(logs.resolve("checkpoint"));
        Files.createFile(Files.createDirectory(logs.resolve("topic-0")).resolve("segment"));

        Path renamed = Files.move(logs.resolve("topic-0"), logs.resolve("deleted"));
        assertThat(Folders.hasFileOutside(before, data)).isTrue();

        Folders.delete(renamed);
        assertThat(Folders.hasFileOutside(before, data)).isFalse();
    }
}
