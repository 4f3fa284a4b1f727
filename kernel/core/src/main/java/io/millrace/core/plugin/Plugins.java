package io.millrace.core.plugin;

import io.millrace.core.NearestName;
import io.millrace.core.OneLine;
import io.millrace.core.config.Settings;
import io.millrace.core.plugin.Discovery.Found;
import io.millrace.spi.Plugin;
import io.millrace.spi.extension.Named;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * The installed plugins. Discovery never throws: its problems join those of the settings at the first {@link #select}.
 * Used by the starting thread alone. Whoever discovered the plugins closes them, after the last call into one.
 */
public final class Plugins implements Closeable {
    private record Offer<T>(T extension, Found source) {}

    private final Discovery discovery;

    private Plugins(ClassLoader host) {
        discovery = new Discovery(host);
        discovery.searchClassPath();
    }

    /** Finds the plugins on a class path. */
    public static Plugins discover(ClassLoader host) {
        return new Plugins(host);
    }

    /** Also loads each {@code folder/<name>/*.jar} in isolation. The folder need not exist. */
    public static Plugins discover(ClassLoader host, Path folder) {
        Plugins plugins = new Plugins(host);
        plugins.discovery.searchFolders(folder, false);
        return plugins;
    }

    /** The same, without the folders that hold a file {@code client-only}: each would cost the start milliseconds. */
    public static Plugins discoverForBroker(ClassLoader host, Path folder) {
        Plugins plugins = new Plugins(host);
        plugins.discovery.searchFolders(folder, true);
        return plugins;
    }

    /**
     * The extension that a setting names. Its plugin's {@code reference.conf} joins the defaults.
     *
     * @param point the extension point, as a method of {@link Plugin}
     * @return empty only if a problem was noted, so that {@link Settings#check} will throw
     */
    public <T extends Named> Optional<T> select(Settings settings, String key, Function<Plugin, List<T>> point) {
        return select(settings, key, settings.string(key), point);
    }

    /** The same for a name that the caller has read from the key, such as one of a list. */
    public <T extends Named> Optional<T> select(
            Settings settings, String key, String name, Function<Plugin, List<T>> point) {
        Optional<T> found = find(settings, key, name, point);
        if (found.isEmpty()) {
            Set<String> names = offers(settings, key, point).keySet();
            String fix = names.isEmpty() ? "Install one." : NearestName.advice(name, names);
            settings.reject(key, "no plugin offers '" + name + "'. " + fix);
        }
        return found;
    }

    /** As {@code select}, except that it is no problem if no extension has the name or the alias. */
    public <T extends Named> Optional<T> find(
            Settings settings, String key, String name, Function<Plugin, List<T>> point) {
        discovery.problems.forEach(settings::report);
        Map<String, Offer<T>> offers = offers(settings, key, point);
        Optional<Offer<T>> chosen = Optional.ofNullable(offers.get(name))
                .or(() -> offers.values().stream()
                        .filter(offer -> offer.extension().aliases().contains(name))
                        .findFirst());
        if (chosen.isPresent() && chosen.get().source().loader() instanceof PluginClassLoader isolated) {
            settings.addDefaults(isolated);
        }
        return chosen.map(Offer::extension);
    }

    /**
     * Every extension of a point by name, for choices that are made while running.
     *
     * @param key what chooses among them, to be named in problems
     */
    public <T extends Named> Map<String, T> all(Settings settings, String key, Function<Plugin, List<T>> point) {
        Map<String, T> extensions = new TreeMap<>();
        offers(settings, key, point).forEach((name, offer) -> extensions.put(name, offer.extension()));
        return extensions;
    }

    private <T extends Named> Map<String, Offer<T>> offers(
            Settings settings, String key, Function<Plugin, List<T>> point) {
        Map<String, Offer<T>> offers = new TreeMap<>();
        for (Found source : discovery.found) {
            try {
                for (T extension : point.apply(source.plugin())) {
                    Offer<T> earlier = offers.putIfAbsent(extension.name(), new Offer<>(extension, source));
                    if (earlier != null) {
                        settings.report(source.place() + ": offers '" + extension.name() + "' for '" + key
                                + "', and so does " + earlier.source().place() + ". Remove one of them.");
                    }
                }
            } catch (RuntimeException | LinkageError e) {
                settings.report(source.place() + ": failed to list what it offers for '" + key + "': "
                        + OneLine.describe(e) + ". Repair or remove it.");
            }
        }
        return offers;
    }

    @Override
    public void close() throws IOException {
        for (PluginClassLoader loader : discovery.loaders) {
            loader.close();
        }
    }
}
