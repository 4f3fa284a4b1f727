package io.millrace.broker.group;

import io.millrace.broker.group.state.GroupSettings;
import io.millrace.core.config.Settings;
import io.millrace.protocol.WireWriter;
import java.time.Duration;

/** Reads the settings under {@code group}. Problems are noted in the settings. */
public final class GroupSettingsReader {
    private static final long MAX_MEMORY_BYTES = 1L << 40;
    private static final int MAX_MEMBERS = 100_000;
    private static final int MAX_SUBSCRIPTION_BYTES = 16 << 20;
    private static final Duration MAX_TIMEOUT = Duration.ofDays(7);
    private static final Duration MAX_RETENTION = Duration.ofDays(365_000);

    private GroupSettingsReader() {}

    public static GroupSettings read(Settings settings) {
        int heartbeatMillis = timeout(settings, "group.consumer.heartbeat-interval", 1);
        long memoryBytes = settings.bytes("group.max-memory", 0, MAX_MEMORY_BYTES);
        return new GroupSettings(
                memoryBytes > 0 ? memoryBytes : Runtime.getRuntime().maxMemory() / 4,
                settings.integer("group.max-members", 1, MAX_MEMBERS),
                (int) settings.bytes("group.max-subscription-size", 1024, MAX_SUBSCRIPTION_BYTES),
                millis(settings, "group.offsets.retention", 1000, MAX_RETENTION),
                (int) settings.bytes("group.offsets.max-metadata-size", 0, WireWriter.MAX_STRING_BYTES),
                classic(settings),
                timeout(settings, "group.consumer.session-timeout", 2L * heartbeatMillis),
                heartbeatMillis);
    }

    private static GroupSettings.Classic classic(Settings settings) {
        int minSessionMillis = timeout(settings, "group.classic.min-session-timeout", 1);
        return new GroupSettings.Classic(
                minSessionMillis,
                timeout(settings, "group.classic.max-session-timeout", minSessionMillis),
                timeout(settings, "group.classic.lone-join-delay", 0),
                timeout(settings, "group.classic.join-quiet-time", 0),
                timeout(settings, "group.classic.max-join-delay", 0));
    }

    private static int timeout(Settings settings, String key, long minMillis) {
        return (int) millis(settings, key, minMillis, MAX_TIMEOUT);
    }

    private static long millis(Settings settings, String key, long minMillis, Duration max) {
        Duration time = settings.duration(key);
        if (time.compareTo(max) > 0 || time.compareTo(Duration.ofMillis(minMillis)) < 0) {
            settings.reject(
                    key,
                    "It must be from %d ms to %d days. Give a unit, as in '30 s'.".formatted(minMillis, max.toDays()));
            return minMillis;
        }
        return time.toMillis();
    }
}
