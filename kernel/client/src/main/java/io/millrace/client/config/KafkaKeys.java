package io.millrace.client.config;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The keys of Kafka's Java clients, so that one which a client does not read is refused as what it is. */
final class KafkaKeys {
    /** Accepted with the one value that describes what our clients always do. */
    private static final Map<String, String> FIXED = Map.of(
            "security.protocol", "PLAINTEXT",
            "client.dns.lookup", "use_all_dns_ips",
            "metadata.recovery.strategy", "rebootstrap",
            "enable.metrics.push", "false");

    private static final List<String> SECURITY_PREFIXES = List.of("security.", "ssl.", "sasl.");

    private static final Set<String> OTHERS = Set.of("""
            acks allow.auto.create.topics auto.commit.interval.ms auto.include.jmx.reporter auto.offset.reset
            batch.size bootstrap.resolve.timeout.ms buffer.memory buffer.memory.allocation.strategy check.crcs
            client.rack compression.gzip.level compression.lz4.level compression.type compression.zstd.level
            config.providers default.api.timeout.ms delivery.timeout.ms enable.auto.commit enable.idempotence
            exclude.internal.topics fetch.max.bytes fetch.max.wait.ms fetch.min.bytes group.id group.instance.id
            group.protocol group.remote.assignor heartbeat.interval.ms isolation.level key.deserializer
            key.serializer linger.ms max.block.ms max.in.flight.requests.per.connection max.partition.fetch.bytes
            max.poll.interval.ms max.poll.records max.request.size metadata.cluster.check.enable
            metadata.max.idle.ms metadata.recovery.rebootstrap.trigger.ms metric.reporters metrics.num.samples
            metrics.recording.level metrics.sample.window.ms partition.assignment.strategy
            partitioner.adaptive.partitioning.enable partitioner.availability.timeout.ms partitioner.class
            partitioner.ignore.keys partitioner.rack.aware retries session.timeout.ms share.acknowledgement.mode
            share.acquire.mode socket.connection.setup.timeout.max.ms transaction.timeout.ms
            transaction.two.phase.commit.enable transactional.id value.deserializer value.serializer
            """.strip().split("\\s+"));

    private KafkaKeys() {}

    static boolean contains(String key) {
        return FIXED.containsKey(key) || OTHERS.contains(key) || isSecurity(key);
    }

    /** Never repeats the value, which may be a secret. */
    static Optional<String> objection(String key, String text) {
        String fixed = FIXED.get(key);
        if (text.strip().equalsIgnoreCase(fixed)) {
            return Optional.empty();
        } else if (isSecurity(key)) {
            return Optional.of("this client supports neither TLS nor SASL, and will not fall back to plain text."
                    + " Use Kafka's client for a secured listener.");
        }
        return Optional.of(
                fixed == null
                        ? "Kafka has this setting, but this client does not support it. Remove it."
                        : "this client supports only '" + fixed + "'. Use that, or remove the setting.");
    }

    private static boolean isSecurity(String key) {
        return SECURITY_PREFIXES.stream().anyMatch(key::startsWith);
    }
}
