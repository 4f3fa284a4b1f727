package io.millrace.core.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.spi.Plugin;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.Logger;

class PluginClassLoaderTest {
    private static final ClassLoader HOST = PluginClassLoaderTest.class.getClassLoader();
    private static final String SHARED = "io/millrace/spi/Plugin.class";
    private static final String LOOKS_SHARED = "io/millrace/spiral/note.txt";

    private PluginClassLoader loader;

    @BeforeEach
    void bundleACopyOfTheSpi(@TempDir Path scratch) throws IOException {
        Path jar = scratch.resolve("plugin/plugin.jar");
        new PluginJars(scratch).build(jar, Map.of(SHARED, "a stale copy", LOOKS_SHARED, ""));
        loader = new PluginClassLoader("plugin", List.of(jar.toUri().toURL()), HOST);
    }

    @AfterEach
    void close() throws IOException {
        loader.close();
    }

    @Test
    void takesTheSpiAndSlf4jFromTheHostEvenIfBundled() throws Exception {
        assertThat(loader.loadClass(Plugin.class.getName())).isSameAs(Plugin.class);
        assertThat(loader.loadClass(Logger.class.getName())).isSameAs(Logger.class);
        assertThat(loader.getResource(SHARED)).isEqualTo(HOST.getResource(SHARED));
        assertThat(Collections.list(loader.getResources(SHARED))).containsExactly(HOST.getResource(SHARED));
    }

    @Test
    void seesNothingElseOfTheHost() throws IOException {
        assertThatThrownBy(() -> loader.loadClass("com.google.inject.Guice"))
                .isInstanceOf(ClassNotFoundException.class);
        assertThat(loader.getResource("reference.conf")).isNull();
        assertThat(Collections.list(loader.getResources("reference.conf"))).isEmpty();
    }

    @Test
    void seesTheJdkAndItsOwnJarsAndLoadsInParallel() throws Exception {
        assertThat(loader.loadClass("java.sql.Date")).isSameAs(java.sql.Date.class);
        assertThat(loader.getResource(LOOKS_SHARED)).isNotNull();
        assertThat(loader.isRegisteredAsParallelCapable()).isTrue();
    }
}
