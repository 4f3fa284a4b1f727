package io.millrace.core.config;

import com.typesafe.config.ConfigException;
import io.millrace.core.OneLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Stacks sources on the defaults; each overrides those before it. What cannot be read shows in the final check. */
public final class SettingsBuilder {
    private final ClassLoader loader;
    private final List<Source> sources = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();

    SettingsBuilder(ClassLoader loader) {
        this.loader = loader;
    }

    /** HOCON, or Java properties if the name ends in {@code .properties}; in UTF-8, under the root {@code millrace}. */
    public SettingsBuilder file(Path file) {
        if (Files.notExists(file) || Files.isDirectory(file)) {
            problems.add(file + ": there is no such configuration file. Check the path.");
            return this;
        }
        try {
            sources.add(new Source(Naming.ROOTED, ConfigFiles.read(file)));
        } catch (IOException e) {
            problems.add(file + ": cannot be read: " + OneLine.describe(e) + ".");
        } catch (ConfigException e) {
            problems.add(String.valueOf(e.getMessage()));
        }
        return this;
    }

    /** Takes the variables that begin with {@code MILLRACE_}, except those that Kubernetes injects. */
    public SettingsBuilder environment(Map<String, String> variables) {
        Map<String, Value> values = new TreeMap<>();
        variables.forEach((name, text) -> {
            if (Naming.VARIABLE.covers(name) && !isServiceLink(name, text)) {
                values.put(name, new Value(text, "variable " + name));
            }
        });
        sources.add(new Source(Naming.VARIABLE, values));
        return this;
    }

    /**
     * Sets one key, given without the root, to text that is taken as it stands.
     *
     * @param place what a message about this value points to, such as {@code --port}
     */
    public SettingsBuilder set(String key, String text, String place) {
        sources.add(new Source(Naming.BARE, Map.of(key, new Value(text, place))));
        return this;
    }

    /** Sets one key as {@code --set} does. */
    public SettingsBuilder set(String key, String text) {
        return set(key, text, "--set");
    }

    /** Sets one key from {@code key=value}. */
    public SettingsBuilder assignment(String assignment) {
        int equalsAt = assignment.indexOf('=');
        if (equalsAt > 0) {
            return set(assignment.substring(0, equalsAt).strip(), assignment.substring(equalsAt + 1));
        }
        problems.add("--set: '" + assignment + "' is incomplete. Write it as key=value.");
        return this;
    }

    public Settings build() {
        Settings settings = new Settings(sources);
        problems.forEach(settings::report);
        settings.addDefaults(loader);
        return settings;
    }

    /**
     * A pod gets such variables for every service in its namespace. A service named millrace-console even yields the
     * name of a real setting, so there the value decides.
     */
    private static boolean isServiceLink(String name, String text) {
        return name.matches(".*_(SERVICE_HOST|SERVICE_PORT(_.+)?|PORT_\\d+_(TCP|UDP|SCTP)(_PROTO|_PORT|_ADDR)?)")
                || (name.endsWith("_PORT") && text.matches("(tcp|udp|sctp)://.*"));
    }
}
