package io.millrace.acceptance.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.Distribution;
import io.millrace.acceptance.support.Javac;
import io.millrace.acceptance.support.MillraceOnly;
import io.millrace.acceptance.support.Responses;
import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.Topic;
import io.millrace.harness.BrokerSpec;
import io.millrace.harness.Product;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@MillraceOnly("runs bin/millrace")
class PluginsIT {
    private static final Path SOURCES = Path.of(System.getProperty("acceptance.plugin"));

    @TempDir
    private Path folder;

    private Distribution copy;
    private Path localStoreJar;
    private BrokerSpec spec;

    @BeforeEach
    void copyTheDistribution() throws IOException {
        copy = Distribution.built().copyTo(folder.resolve("home with a space"));
        localStoreJar = Responses.only(copy.jars("millrace-metadata-local"));
        spec = Product.millrace(copy.home()).in(folder.resolve("data"));
    }

    @Test
    void runsOnAPluginThatBringsItsOwnVersionOfALibraryOfTheHost() throws Exception {
        installConflictingPlugin();
        Path report = folder.resolve("report");
        var settings = Map.of("metadata.store", "conflicting", "metadata.conflicting.report", report.toString());

        try (Server server = Server.start(spec.withSettings(settings))) {
            Topic topic = server.createTopic(1);
            server.write(topic.partition(0), List.of("stored"));
            server.restart();

            assertThat(server.describe(topic.name()).topicId()).isEqualTo(topic.id());
            assertThat(server.readValues(topic.partition(0))).containsExactly("stored");
        }
        assertThat(Files.readAllLines(report)).containsExactly("library: the plugin's own", "sees Netty: false");
    }

    @Test
    void refusesTwoPluginsOfOneNameAndSaysWhereBothAre() throws Exception {
        Path second = pluginFolder("second-local");
        Files.copy(localStoreJar, second.resolve("store.jar"));

        Refusal.assertOneLine(spec, "'local'", second.toString(), "class path");
    }

    @Test
    void refusesAMissingPluginAndSuggestsAnInstalledOne() throws Exception {
        installConflictingPlugin();

        Refusal.assertOneLine(
                spec.withSetting("metadata.store", "conflictng"), "metadata.store", "conflictng", "conflicting");
    }

    @Test
    void refusesAFolderThatHoldsNoPlugin() throws Exception {
        Path empty = pluginFolder("empty");

        Refusal.assertOneLine(spec, empty.toString());
    }

    /** One jar: the classes of the local store, those of the sources, and a service file that names only the latter. */
    private void installConflictingPlugin() throws IOException {
        Path classes = folder.resolve("classes");
        Javac.compile(SOURCES, List.of(localStoreJar, Responses.only(copy.jars("millrace-spi"))), classes);
        Path jar = Files.copy(localStoreJar, pluginFolder("conflicting").resolve("plugin.jar"));
        try (FileSystem contents = FileSystems.newFileSystem(jar);
                Stream<Path> compiled = Files.walk(classes)) {
            Files.writeString(
                    contents.getPath("META-INF/services/io.millrace.spi.Plugin"), "example.ConflictingPlugin");
            for (Path file : compiled.filter(Files::isRegularFile).toList()) {
                Path entry = contents.getPath(classes.relativize(file).toString());
                Files.createDirectories(entry.getParent());
                Files.copy(file, entry);
            }
        }
    }

    private Path pluginFolder(String name) throws IOException {
        return Files.createDirectories(copy.home().resolve("plugins").resolve(name));
    }
}
