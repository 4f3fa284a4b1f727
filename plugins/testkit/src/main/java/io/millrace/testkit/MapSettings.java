package io.millrace.testkit;

import io.millrace.spi.extension.Factory;
import io.millrace.spi.extension.PluginSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * Settings for an extension under test, which throw {@link IllegalArgumentException} at the first problem. Sizes are
 * plain numbers of bytes, and times of milliseconds. Used by one thread.
 */
public final class MapSettings implements PluginSettings {
    private final Map<String, String> values;
    private final Set<String> unreadKeys;

    private MapSettings(Map<String, String> defaults, Map<String, String> given) {
        values = new HashMap<>(defaults);
        values.putAll(given);
        unreadKeys = new TreeSet<>(given.keySet());
    }

    /** Creates the extension with this name or alias, as a client would. */
    public static <T> T create(List<Factory<T>> offers, String name, Map<String, String> given) {
        Factory<T> factory = offers.stream()
                .filter(offer -> offer.name().equals(name) || offer.aliases().contains(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("The plugin does not offer '" + name + "'."));
        var settings = new MapSettings(factory.defaults(), given);
        Supplier<T> maker = factory.configure(settings);
        settings.unreadKeys.forEach(key -> settings.reject(key, "nothing reads it."));
        return maker.get();
    }

    @Override
    public String string(String key) {
        return optionalString(key).orElseThrow(() -> new IllegalArgumentException(key + " needs a value."));
    }

    @Override
    public Optional<String> optionalString(String key) {
        unreadKeys.remove(key);
        return Optional.ofNullable(values.get(key)).filter(value -> !value.isEmpty());
    }

    @Override
    public boolean bool(String key) {
        return Boolean.parseBoolean(string(key));
    }

    @Override
    public int integer(String key, int min, int max) {
        return (int) bytes(key, min, max);
    }

    @Override
    public long bytes(String key, long min, long max) {
        long value = Long.parseLong(string(key));
        if (value < min || value > max) {
            reject(key, "it must be from " + min + " to " + max + ".");
        }
        return value;
    }

    @Override
    public Duration duration(String key) {
        return Duration.ofMillis(bytes(key, 0, Long.MAX_VALUE));
    }

    @Override
    public <E extends Enum<E>> E choice(String key, Class<E> choices) {
        return Enum.valueOf(choices, string(key).toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    @Override
    public Path path(String key) {
        return Path.of(string(key)).toAbsolutePath();
    }

    @Override
    public void reject(String key, String message) {
        throw new IllegalArgumentException(key + ": " + message);
    }
}
