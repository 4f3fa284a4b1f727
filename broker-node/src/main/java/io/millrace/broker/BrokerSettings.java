package io.millrace.broker;

import io.millrace.broker.api.records.RecordLimits;
import io.millrace.broker.cleanup.CleanupPolicies;
import io.millrace.broker.cluster.TopicSettings;
import io.millrace.broker.controller.decision.TopicPolicy;
import io.millrace.broker.group.GroupSettingsReader;
import io.millrace.broker.group.state.GroupSettings;
import io.millrace.broker.journal.SyncMode;
import io.millrace.broker.log.StorageSettings;
import io.millrace.broker.network.NetworkSettings;
import io.millrace.core.config.Settings;
import io.millrace.core.plugin.Plugins;
import io.millrace.spi.Plugin;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * A node's settings, read once. {@code reference.conf} describes each.
 *
 * @param advertisedPort 0 for the port that the node binds
 */
record BrokerSettings(
        int nodeId,
        Path dataFolder,
        NetworkSettings network,
        int advertisedPort,
        StorageSettings storage,
        RecordLimits recordLimits,
        TopicPolicy topics,
        CleanupPolicies cleanup,
        GroupSettings groups,
        boolean autoCreateTopics) {

    private static final long KIB = 1 << 10;
    private static final long MIB = 1 << 20;
    private static final long GIB = 1 << 30;
    /** Four times what one takes, so that they leave room for their checkpoint and for all else. */
    private static final long HEAP_BYTES_PER_PRODUCER = 2 * KIB;

    private static final int MAX_PORT = 65_535;
    private static final Pattern HOST = Pattern.compile("[\\w.-]{1,253}|\\p{XDigit}*:[\\p{XDigit}.]*:[\\p{XDigit}:.]*");

    /** Problems are noted in the settings, and the result is sound only once they have been checked. */
    static BrokerSettings read(Settings settings, Plugins plugins) {
        var cleanup = new CleanupPolicies(
                plugins.all(settings, "retention.policy", Plugin::retentionPolicies),
                plugins.all(settings, "compaction.policy", Plugin::compactionPolicies));
        return new BrokerSettings(
                settings.integer("node.id", 0, Integer.MAX_VALUE),
                settings.path("data.dir"),
                network(settings),
                settings.integer("advertised.port", 0, MAX_PORT),
                storage(settings),
                new RecordLimits((int) settings.bytes("limits.inflated-batch-size", MIB, GIB), (int)
                        settings.bytes("limits.fetch-size", KIB, GIB)),
                topics(settings, cleanup),
                cleanup,
                GroupSettingsReader.read(settings),
                settings.bool("topic.auto-create"));
    }

    private static NetworkSettings network(Settings settings) {
        int threads = settings.integer("network.threads", 0, 1024);
        long requestBytes = settings.bytes("limits.request-size", KIB, GIB);
        long memoryBytes = settings.bytes("limits.request-memory", KIB, Long.MAX_VALUE / 2);
        if (memoryBytes < requestBytes) {
            settings.reject(
                    "limits.request-memory", "It must be at least limits.request-size. Raise it, or lower that.");
        }
        return new NetworkSettings(
                new InetSocketAddress(listenHost(settings), settings.integer("listen.port", 0, MAX_PORT)),
                advertisedHost(settings),
                threads > 0 ? threads : Math.max(1, Runtime.getRuntime().availableProcessors() / 2),
                (int) requestBytes,
                memoryBytes,
                atLeastASecond(settings, "limits.request-deadline"),
                atLeastASecond(settings, "limits.idle-timeout"));
    }

    private static InetAddress listenHost(Settings settings) {
        String host = settings.string("listen.host");
        boolean allowAnonymous = settings.bool("security.allow-anonymous");
        try {
            InetAddress address = InetAddress.getByName(host);
            if (!address.isLoopbackAddress() && !allowAnonymous) {
                settings.reject(
                        "listen.host",
                        host + " is open to other machines, and the node has no authentication. Listen on 127.0.0.1, or"
                                + " set security.allow-anonymous=true to let anyone read, write and delete everything.");
            }
            return address;
        } catch (UnknownHostException e) {
            settings.reject("listen.host", "'" + host + "' is no known host. Give a name or an address, with no port.");
            return InetAddress.getLoopbackAddress();
        }
    }

    private static Optional<String> advertisedHost(Settings settings) {
        Optional<String> host = settings.optionalString("advertised.host");
        host.filter(name -> !HOST.matcher(name).matches() || name.equals("0.0.0.0") || name.equals("::"))
                .ifPresent(name -> settings.reject(
                        "advertised.host",
                        "Clients cannot connect to '" + name + "'. Give a name or an address, with no port."));
        return host;
    }

    private static StorageSettings storage(Settings settings) {
        return new StorageSettings(
                settings.choice("log.sync", SyncMode.class),
                settings.bytes("log.journal-size", MIB, 1024 * GIB),
                settings.bytes("log.write-behind-size", MIB, 1024 * GIB),
                settings.bytes("log.warm-size", 0, 1024 * GIB),
                settings.integer("log.open-files", 1, Integer.MAX_VALUE),
                atLeastASecond(settings, "log.producer-expiry"),
                Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_PRODUCER);
    }

    private static TopicPolicy topics(Settings settings, CleanupPolicies cleanup) {
        int maxPartitions = settings.integer("limits.partitions", 1, Integer.MAX_VALUE);
        Map<String, String> valid = new TreeMap<>();
        settings.section("topic.defaults")
                .forEach((name, value) -> TopicSettings.problemWith(name, value)
                        .ifPresentOrElse(
                                problem -> settings.reject("topic.defaults." + name, problem),
                                () -> valid.put(name, value)));
        TopicSettings defaults = TopicSettings.defaults(valid).checkedBy(cleanup::problemWith);
        defaults.conflict().ifPresent(conflict -> settings.report("topic.defaults: " + conflict));
        return new TopicPolicy(settings.integer("topic.partitions", 1, maxPartitions), 1, defaults, maxPartitions);
    }

    private static Duration atLeastASecond(Settings settings, String key) {
        Duration time = settings.duration(key);
        if (time.toSeconds() < 1) {
            settings.reject(key, "It must be at least a second. Give a unit, as in '30 s'.");
        }
        return time;
    }

    /** What DescribeConfigs shows of this node, by the names that Kafka's tools look for where Kafka has one. */
    Map<String, String> described() {
        return Map.of(
                "node.id", Integer.toString(nodeId),
                "broker.id", Integer.toString(nodeId),
                "log.dirs", dataFolder.toString(),
                "log.sync", storage.sync().name().toLowerCase(Locale.ROOT),
                "auto.create.topics.enable", Boolean.toString(autoCreateTopics),
                "num.partitions", Integer.toString(topics.defaultPartitions()),
                "default.replication.factor", Integer.toString(topics.defaultReplicationFactor()),
                "num.network.threads", Integer.toString(network.threads()),
                "socket.request.max.bytes", Integer.toString(network.maxRequestBytes()),
                "fetch.max.bytes", Integer.toString(recordLimits.maxFetchBytes()));
    }
}
