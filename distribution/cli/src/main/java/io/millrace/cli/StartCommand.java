package io.millrace.cli;

import io.millrace.broker.Broker;
import io.millrace.cli.logging.StderrLogging;
import io.millrace.core.config.Settings;
import io.millrace.core.config.SettingsBuilder;
import io.millrace.core.plugin.Plugins;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Runs a broker until a signal or a failure ends it. Used by the main thread alone. */
@Command(
        name = "start",
        description = "Runs a broker in the foreground, until Ctrl-C or SIGTERM.",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        sortOptions = false,
        sortSynopsis = false,
        footer = {
            "",
            "Options override variables such as MILLRACE_LOG_SYNC, which override the file.",
            "",
            "Examples:",
            "  millrace start --port 9093 --data-dir /var/lib/millrace",
            "  millrace start --set log.sync=os --set topic.defaults.retention.ms=3600000",
            "  millrace start --config /etc/millrace.conf",
            "",
            "Exit codes:",
            "  0  stopped cleanly",
            "  1  could not start, as when the port is in use",
            "  2  wrong command line, settings or plugins",
            "  3  out of memory",
            "  4  failed while serving or stopping, as after a disk error"
        })
final class StartCommand implements Callable<Integer> {
    /** Read by bin/millrace, or commonly set beside an installation. They are no settings. */
    private static final List<String> OTHER_VARIABLES =
            List.of("MILLRACE_OPTS", "MILLRACE_CDS", "MILLRACE_HOME", "MILLRACE_VERSION");

    @Option(names = "--port", paramLabel = "PORT", description = "Sets listen.port (9092). 0 picks a free one.")
    private @Nullable String port;

    @Option(names = "--data-dir", paramLabel = "DIR", description = "Sets data.dir (./data).")
    private @Nullable String dataDir;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "A HOCON or .properties file to use in place of conf/millrace.conf.")
    private @Nullable Path config;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Sets any setting. May be repeated.")
    private List<String> assignments = new ArrayList<>();

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    private CommandSpec spec;

    private final Surroundings surroundings;

    StartCommand(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Override
    public Integer call() throws IOException {
        // A signal during the start takes effect once the start is complete.
        CompletableFuture<Void> stopRequest = new CompletableFuture<>();
        surroundings.stopSignals().accept(() -> stopRequest.complete(null));

        ClassLoader loader = StartCommand.class.getClassLoader();
        Settings settings = settings(loader);
        StderrLogging.setThreshold(settings.choice("logging.level", Level.class));
        try (Plugins plugins = surroundings
                .home()
                .map(home -> Plugins.discoverForBroker(loader, home.resolve("plugins")))
                .orElseGet(() -> Plugins.discover(loader))) {
            Broker broker = Broker.start(settings, plugins);
            CommandLine command = spec.commandLine();
            command.getOut().println(Version.nameAndNumber() + " is listening on " + text(broker.address()));
            return new Supervisor(broker.failure(), broker::close, line -> Main.complain(command, line))
                    .awaitEnd(stopRequest);
        }
    }

    private Settings settings(ClassLoader loader) {
        SettingsBuilder sources = Settings.builder(loader);
        Optional.ofNullable(config)
                .or(() -> surroundings.home().map(home -> home.resolve("conf/millrace.conf")))
                .ifPresent(sources::file);
        Map<String, String> variables = new HashMap<>(surroundings.variables());
        OTHER_VARIABLES.forEach(variables::remove);
        sources.environment(variables);
        assignments.forEach(sources::assignment);
        if (port != null) {
            sources.set("listen.port", port, "--port");
        }
        if (dataDir != null) {
            sources.set("data.dir", dataDir, "--data-dir");
        }
        return sources.build();
    }

    private static String text(InetSocketAddress address) {
        String host = address.getHostString();
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + address.getPort();
    }
}
