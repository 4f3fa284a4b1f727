package io.millrace.consumer;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.millrace.client.config.ClientSettings;
import io.millrace.client.config.NetworkSettings;
import io.millrace.consumer.fetch.FetchSettings;
import io.millrace.consumer.fetch.FetchSettings.Isolation;
import io.millrace.consumer.fetch.FetchSettings.OffsetReset;
import io.millrace.consumer.fetch.FetchSettings.OnDataLoss;
import io.millrace.consumer.group.state.MemberSettings;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * All of a consumer's settings but its plugins.
 *
 * @param member null without a {@code group.id}
 */
record ConsumerSettings(
        NetworkSettings network,
        FetchSettings fetch,
        @Nullable MemberSettings member,
        boolean commitsAutomatically,
        long autoCommitIntervalNanos,
        int maxPollRecords,
        long apiTimeoutNanos,
        boolean createsTopics,
        boolean excludesInternalTopics) {
    private static final int MAX_BYTES = Integer.MAX_VALUE - 8;
    private static final int MAX_ID_CHARS = 1000;

    static ConsumerSettings read(ClientSettings settings) {
        // Shorter than a producer's, since it is how a pattern or a classic group learns of new partitions.
        settings.reader().addDefault("metadata.max.age.ms", "30000");
        NetworkSettings network = NetworkSettings.read(settings, "consumer");
        MemberSettings member = readMember(settings, network);
        boolean commitsAutomatically = settings.bool("enable.auto.commit", member != null);
        if (commitsAutomatically && member == null) {
            settings.reject("enable.auto.commit", "commits belong to a group. Set group.id, or turn this off.");
        }
        return new ConsumerSettings(
                network,
                readFetch(settings, network),
                member,
                commitsAutomatically,
                settings.nanos("auto.commit.interval.ms", 5000),
                settings.integer("max.poll.records", 500, 1, Integer.MAX_VALUE),
                settings.nanos("default.api.timeout.ms", 60_000),
                settings.bool("allow.auto.create.topics", false),
                settings.bool("exclude.internal.topics", true));
    }

    private static FetchSettings readFetch(ClientSettings settings, NetworkSettings network) {
        int maxBytes = (int) settings.bytes("fetch.max.bytes", 4 << 20, 1, MAX_BYTES);
        if (maxBytes >= network.maxResponseBytes()) {
            settings.reject("fetch.max.bytes", "it must be below max.response.size. Lower it, or raise that.");
        }
        return new FetchSettings(
                (int) settings.bytes("fetch.min.bytes", 1, 0, MAX_BYTES),
                maxBytes,
                (int) settings.bytes("max.partition.fetch.bytes", 1 << 20, 1, MAX_BYTES),
                millis(settings.nanos("fetch.max.wait.ms", 500)),
                (int) settings.bytes("max.inflated.batch.bytes", 128 << 20, 1, MAX_BYTES),
                settings.bool("check.crcs", true),
                settings.choice("isolation.level", Isolation.READ_COMMITTED),
                settings.choice("auto.offset.reset", OffsetReset.EARLIEST),
                settings.choice("on.data.loss", OnDataLoss.FAIL));
    }

    private static @Nullable MemberSettings readMember(ClientSettings settings, NetworkSettings network) {
        String groupId = id(settings, "group.id");
        var member = new MemberSettings(
                groupId == null ? "" : groupId,
                settings.choice("group.protocol", MemberSettings.Protocol.CONSUMER),
                id(settings, "group.instance.id"),
                id(settings, "group.remote.assignor"),
                millis(settings.positiveNanos("max.poll.interval.ms", 300_000)),
                millis(settings.positiveNanos("session.timeout.ms", 45_000)),
                millis(settings.positiveNanos("heartbeat.interval.ms", 3000)),
                millis(network.retryBackoff().firstNanos()));
        if (member.heartbeatIntervalMillis() >= member.sessionTimeoutMillis()) {
            settings.reject("heartbeat.interval.ms", "it must be below session.timeout.ms. A third of that is usual.");
        }
        checkAssignors(settings);
        return groupId == null ? null : member;
    }

    private static @Nullable String id(ClientSettings settings, String key) {
        String id = settings.optionalString(key).orElse(null);
        if (id != null && id.length() > MAX_ID_CHARS) {
            settings.reject(key, "it is too long. Use at most " + MAX_ID_CHARS + " characters.");
        }
        return id;
    }

    private static void checkAssignors(ClientSettings settings) {
        String key = "partition.assignment.strategy";
        List<String> assignors = settings.list(key);
        boolean allowsOurs = assignors.stream()
                .anyMatch(name -> name.toLowerCase(Locale.ROOT).matches(".*cooperative-?sticky(assignor)?"));
        if (!assignors.isEmpty() && !allowsOurs) {
            settings.reject(key, "classic groups are always assigned by cooperative-sticky. Name that, or remove it.");
        }
    }

    private static int millis(long nanos) {
        return (int) Math.min(Integer.MAX_VALUE, NANOSECONDS.toMillis(nanos));
    }
}
