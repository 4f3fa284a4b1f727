package io.millrace.core.plugin;

import static io.millrace.core.plugin.PluginJars.SERVICE_FILE;
import static io.millrace.core.plugin.PluginJars.storePlugin;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchIOException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.millrace.core.config.ConfigurationException;
import io.millrace.core.config.Settings;
import io.millrace.spi.Plugin;
import io.millrace.spi.metadata.MetadataStoreFactory.Opener;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginsTest {
    private static final String CURRENT = "SPI_VERSION";

    @TempDir
    Path folder;

    @TempDir
    Path scratch;

    private ClassLoader host = PluginsTest.class.getClassLoader();

    @Test
    void eachPluginUsesItsOwnCopyOfALibraryThatTheHostHasToo() throws IOException {
        for (String name : List.of("one", "two")) {
            String library = """
                    package com.typesafe.config;
                    public class ConfigFactory { public static String owner() { return "%s's copy"; } }
                    """.formatted(name);
            install(name + "/config.jar", Map.of("com/typesafe/config/ConfigFactory.java", library));
            install(name + "/plugin.jar", storePlugin(name, CURRENT, "com.typesafe.config.ConfigFactory.owner()"));
        }

        assertThat(open("one")).isEqualTo("one's copy");
        assertThat(open("two")).isEqualTo("two's copy");
    }

    @Test
    void aPluginRunsWithItsOwnDefaultsAndContextClassLoader() throws IOException {
        String expression = "greeting + \" from \" + Thread.currentThread().getContextClassLoader().getName()";
        install("raft/plugin.jar", storePlugin("raft", CURRENT, expression));
        ClassLoader before = Thread.currentThread().getContextClassLoader();

        assertThat(open("raft")).isEqualTo("hello from plugin raft");
        assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(before);
    }

    @Test
    void findsAPluginOnTheClassPathWithoutAnyFolder() throws IOException {
        Path jar = scratch.resolve("lib/plugin.jar");
        new PluginJars(scratch).build(jar, storePlugin("local", CURRENT, "greeting"));
        folder = folder.resolve("absent");

        try (var application = new URLClassLoader(new URL[] {jar.toUri().toURL()}, host)) {
            host = application;
            assertThat(open("local")).isEqualTo("hello");

            install("copy/plugin.jar", storePlugin("local", CURRENT, "1"));
            assertThat(problems("local"))
                    .containsExactly("example.Example (" + folder.resolve("copy") + "): offers 'local' for"
                            + " 'metadata.store', and so does example.Example (class path). Remove one of them.");
        }
    }

    @Test
    void offersTheNearestNameForAMissingPlugin() throws IOException {
        assertThat(problems("rfat")).containsExactly("--set: 'metadata.store': no plugin offers 'rfat'. Install one.");

        install("raft/plugin.jar", storePlugin("raft", CURRENT, "1"));
        assertThat(problems("rfat"))
                .containsExactly(
                        "--set: 'metadata.store': no plugin offers 'rfat'. Did you mean 'raft'? Use one of: raft.");
    }

    @Test
    void listsEveryFaultyFolderEvenIfItsPluginIsNotChosen() throws IOException {
        install("a-good/plugin.jar", storePlugin("good", CURRENT, "1"));
        install("b-future/plugin.jar", storePlugin("future", "99", "1"));
        install("c-library/library.jar", Map.of("note.txt", ""));
        install("d-missing/plugin.jar", Map.of(SERVICE_FILE, "example.Gone"));
        install("e-throwing/plugin.jar", storePlugin("throwing", "Integer.parseInt(\"x\")", "1"));
        Files.writeString(Files.createDirectory(folder.resolve("f-broken")).resolve("cut.jar"), "PK");
        Files.writeString(folder.resolve("g-loose.jar"), "");
        Files.writeString(folder.resolve("README"), "");
        Files.createDirectory(folder.resolve(".hidden"));

        assertThat(problems("good"))
                .satisfiesExactly(
                        problem -> assertThat(problem).contains("b-future", "built for SPI version 99"),
                        problem -> assertThat(problem).contains("c-library", "no jar here names a plugin"),
                        problem -> assertThat(problem).contains("d-missing", "example.Gone not found"),
                        problem -> assertThat(problem).contains("e-throwing", "NumberFormatException"),
                        problem -> assertThat(problem).contains("cut.jar", "not a readable jar"),
                        problem -> assertThat(problem).contains("g-loose.jar", "needs a folder of its own"));
    }

    @Test
    void reportsAPluginThatFailsToListItsExtensions() throws IOException {
        install("raft/plugin.jar", storePlugin("raft", CURRENT, "1"));
        Settings settings = Settings.builder(host).set("metadata.store", "raft").build();

        try (Plugins plugins = Plugins.discover(host, folder)) {
            assertThat(plugins.select(settings, "metadata.store", plugin -> {
                        throw new NoClassDefFoundError("org/apache/ratis/Raft");
                    }))
                    .isEmpty();
        }
        assertThat(catchThrowableOfType(ConfigurationException.class, settings::check))
                .hasMessageContainingAll(folder.resolve("raft").toString(), "org/apache/ratis/Raft");
    }

    @Test
    void aBrokerLeavesAFolderUnopenedThatIsMarkedAsClientOnly() throws IOException {
        install("marked/plugin.jar", storePlugin("marked", CURRENT, "1"));
        install("plain/plugin.jar", storePlugin("plain", CURRENT, "1"));
        Files.writeString(folder.resolve("marked/client-only"), "");
        Settings settings = Settings.builder(host).build();

        try (Plugins all = Plugins.discover(host, folder);
                Plugins brokers = Plugins.discoverForBroker(host, folder)) {
            assertThat(all.all(settings, "store", Plugin::metadataStores)).containsOnlyKeys("marked", "plain");
            assertThat(brokers.all(settings, "store", Plugin::metadataStores)).containsOnlyKeys("plain");
        }
    }

    private void install(String jar, Map<String, String> files) throws IOException {
        new PluginJars(scratch).build(folder.resolve(jar), files);
    }

    /** Configures and opens a store as the broker does, and returns what its opener saw. */
    private String open(String name) throws IOException {
        Settings settings = Settings.builder(host).set("metadata.store", name).build();
        try (Plugins plugins = Plugins.discover(host, folder)) {
            Optional<Opener> opener = plugins.select(settings, "metadata.store", Plugin::metadataStores)
                    .map(factory -> factory.configure(settings.under("metadata." + factory.name())));
            settings.check();
            return catchIOException(() -> opener.orElseThrow().open(null)).getMessage();
        }
    }

    private List<String> problems(String name) {
        return catchThrowableOfType(ConfigurationException.class, () -> open(name))
                .problems();
    }
}
