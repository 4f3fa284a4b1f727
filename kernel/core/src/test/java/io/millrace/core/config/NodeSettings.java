package io.millrace.core.config;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the tests' reference.conf the way that a broker would. */
record NodeSettings(
        String host,
        int port,
        Optional<String> advertisedHost,
        int consolePort,
        Path dataDir,
        Sync sync,
        long segmentBytes,
        Duration flushInterval,
        boolean allowAnonymous,
        Map<String, String> topicDefaults) {
    enum Sync {
        ALWAYS,
        OS,
        EVERY_SECOND
    }

    static SettingsBuilder sources() {
        return Settings.builder(NodeSettings.class.getClassLoader());
    }

    static NodeSettings read(Settings settings) {
        return new NodeSettings(
                settings.string("listen.host"),
                settings.integer("listen.port", 0, 65_535),
                settings.optionalString("listen.advertised-host"),
                settings.integer("console.port", 0, 65_535),
                settings.path("data.dir"),
                settings.choice("log.sync", Sync.class),
                settings.bytes("log.segment-size", 1024, 1L << 40),
                settings.duration("log.flush-interval"),
                settings.bool("security.allow-anonymous"),
                settings.section("topic.defaults"));
    }

    static NodeSettings checked(SettingsBuilder sources) {
        Settings settings = sources.build();
        NodeSettings node = read(settings);
        settings.check();
        return node;
    }

    static List<String> problems(SettingsBuilder sources) {
        return catchThrowableOfType(ConfigurationException.class, () -> checked(sources))
                .problems();
    }
}
