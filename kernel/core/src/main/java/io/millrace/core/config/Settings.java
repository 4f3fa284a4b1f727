package io.millrace.core.config;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import io.millrace.spi.extension.PluginSettings;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * All settings of one process, by keys without the root, such as {@code log.sync}. Read everything into records, call
 * {@link #check}, and only then act on the values: until then a bad one is noted and has a stand-in.
 * {@link PluginSettings} describes the readers. Used by the starting thread alone.
 */
public final class Settings extends SettingsView {
    Settings(List<Source> overrides) {
        super(new Ledger(overrides), "");
    }

    /** Begins with the defaults in every {@code reference.conf} that a loader sees. */
    public static SettingsBuilder builder(ClassLoader loader) {
        return new SettingsBuilder(loader);
    }

    /** The settings of a library: keys as they stand, and no defaults but those from {@link #addDefault}. */
    public static Settings of(Map<String, String> given, String place) {
        Map<String, Value> values = new TreeMap<>();
        given.forEach((key, text) -> values.put(key, new Value(text, place)));
        return new Settings(List.of(new Source(Naming.BARE, values)));
    }

    /** As {@link #of(Map, String)}, with each value's origin as its place. */
    public static Settings of(Config given) {
        return new Settings(List.of(new Source(Naming.BARE, ConfigFiles.flatten(given))));
    }

    /** Has no effect if the key has a default already. */
    public void addDefault(String key, String text) {
        ledger.addDefaults(Map.of(Naming.ROOTED.nameOf(key), new Value(text, "defaults")));
    }

    /** The text of what was given and has not been read so far, by the name that it was given under. */
    public Map<String, String> unread() {
        Map<String, String> unread = new TreeMap<>();
        ledger.forEachUnread(
                (naming, entry) -> unread.put(entry.getKey(), entry.getValue().text()));
        return unread;
    }

    /**
     * An open subtree, by dotted names within it. All of it counts as read, so the caller must {@link #reject} the names
     * that it does not know, by their full keys.
     */
    public Map<String, String> section(String key) {
        Map<String, String> section = new TreeMap<>();
        for (String name : ledger.keysWithin(key)) {
            section.put(name, ledger.read(key + "." + name));
        }
        return Collections.unmodifiableMap(section);
    }

    /** The subtree to hand to a plugin, such as {@code metadata.raft}. */
    public PluginSettings under(String key) {
        return new SettingsView(ledger, key + ".");
    }

    /** Adds the defaults of a loader's {@code reference.conf} files, for keys that have none yet. */
    public void addDefaults(ClassLoader loader) {
        try {
            ledger.addDefaults(ConfigFiles.defaults(loader));
        } catch (ConfigException e) {
            report(String.valueOf(e.getMessage()));
        }
    }

    /** Notes a problem that belongs to no key. The text names its own place. */
    public void report(String problem) {
        ledger.report(problem);
    }

    /**
     * Ends the reading: any later read is a bug, and throws.
     *
     * @throws ConfigurationException if there was any problem, or a value was given that nobody read
     */
    public void check() {
        List<String> problems = ledger.close();
        if (!problems.isEmpty()) {
            throw new ConfigurationException(problems);
        }
    }
}
