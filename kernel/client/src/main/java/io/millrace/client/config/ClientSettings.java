package io.millrace.client.config;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.typesafe.config.Config;
import io.millrace.core.config.ConfigurationException;
import io.millrace.core.config.Settings;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What an application gave to a client. Read everything, call {@link #check}, and only then act on the values: until
 * then a bad one is noted and its default stands in. Used by the thread that creates the client.
 */
public final class ClientSettings {
    /** About 73 years: as good as for ever, and safe to add to a reading of the clock, twice. */
    private static final Duration LONGEST = Duration.ofNanos(1L << 61);

    private static final String PLACE = "client settings";

    private final Settings settings;
    private final Map<String, Object> given;

    private ClientSettings(Settings settings, Map<String, ?> given) {
        this.settings = settings;
        this.given = new LinkedHashMap<>(given);
    }

    /** Takes a {@code Map} or {@code Properties}. Values may be strings, numbers, lists, classes or instances. */
    public static ClientSettings of(Map<?, ?> values) {
        Map<String, Object> given = new LinkedHashMap<>();
        if (values instanceof Properties properties) {
            properties.stringPropertyNames().forEach(key -> given.put(key, properties.getProperty(key)));
        }
        values.forEach((key, value) -> {
            if (value != null) {
                given.put(String.valueOf(key), value);
            }
        });
        Map<String, String> texts = new HashMap<>();
        given.forEach((key, value) -> texts.put(key, text(value)));
        return new ClientSettings(Settings.of(texts, PLACE), given);
    }

    /** Takes the subtree that holds the client's keys, such as {@code config.getConfig("orders.producer")}. */
    public static ClientSettings of(Config config) {
        Settings settings = Settings.of(config);
        return new ClientSettings(settings, settings.unread());
    }

    private static String text(@Nullable Object value) {
        if (value instanceof Collection<?> list) {
            return list.stream().map(ClientSettings::text).collect(Collectors.joining(","));
        } else if (value instanceof Duration duration) {
            return saturatedNanos(duration) + " ns";
        }
        return value instanceof Class<?> type ? type.getName() : String.valueOf(value);
    }

    /** A time limit that is safe to add to {@code System.nanoTime()}, however long it was. */
    public static long saturatedNanos(Duration duration) {
        return Math.min(NANOSECONDS.convert(duration), LONGEST.toNanos());
    }

    /** Puts an instance in the place of a setting, as a constructor's argument does. Null changes nothing. */
    public ClientSettings with(String key, @Nullable Object instance) {
        if (instance != null) {
            given.put(key, instance);
        }
        return this;
    }

    /** The values as the application gave them. */
    public Map<String, Object> given() {
        return Collections.unmodifiableMap(given);
    }

    /** The readers that have no default of their own. */
    public Settings reader() {
        return settings;
    }

    public boolean isGiven(String key) {
        return given.containsKey(key);
    }

    public String string(String key, String fallback) {
        return withDefault(key, fallback).string(key).strip();
    }

    public Optional<String> optionalString(String key) {
        return settings.optionalString(key);
    }

    public List<String> list(String key) {
        return settings.list(key);
    }

    public boolean bool(String key, boolean fallback) {
        return withDefault(key, fallback).bool(key);
    }

    public int integer(String key, int fallback, int min, int max) {
        return withDefault(key, fallback).integer(key, min, max);
    }

    public long bytes(String key, long fallback, long min, long max) {
        return withDefault(key, fallback).bytes(key, min, max);
    }

    /** A time, given in milliseconds or with a unit. */
    public long nanos(String key, long fallbackMillis) {
        return saturatedNanos(withDefault(key, fallbackMillis).duration(key));
    }

    public long positiveNanos(String key, long fallbackMillis) {
        long nanos = nanos(key, fallbackMillis);
        if (nanos == 0) {
            reject(key, "it cannot be 0. Use a longer time.");
        }
        return nanos;
    }

    public <E extends Enum<E>> E choice(String key, E fallback) {
        return withDefault(key, fallback.name()).choice(key, fallback.getDeclaringClass());
    }

    /** @param message the cause and the fix; it follows the key and a colon */
    public void reject(String key, String message) {
        settings.reject(key, message);
    }

    /** @throws ConfigurationException with every problem, keys that nobody read among them */
    public void check() {
        settings.unread().forEach((key, text) -> {
            if (KafkaKeys.contains(key)) {
                settings.optionalString(key);
                KafkaKeys.objection(key, text).ifPresent(objection -> reject(key, objection));
            }
        });
        settings.check();
    }

    private Settings withDefault(String key, Object fallback) {
        settings.addDefault(key, fallback.toString());
        return settings;
    }
}
