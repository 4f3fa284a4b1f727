package io.millrace.core.config;

import io.millrace.core.NearestName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Finds values among the sources, and keeps account of reads and problems. Used by the starting thread alone. */
final class Ledger {
    private final Map<String, Value> defaults = new HashMap<>();
    private final List<Source> overrides;
    private final Set<String> readKeys = new HashSet<>();
    private final Set<String> rejectedKeys = new HashSet<>();
    private final Set<String> problems = new LinkedHashSet<>();
    private boolean closed;

    /** Takes the weakest override first. */
    Ledger(List<Source> overrides) {
        this.overrides = List.copyOf(overrides);
    }

    /** Keeps the defaults that are there, so that a plugin cannot change the host's. */
    void addDefaults(Map<String, Value> rooted) {
        rooted.forEach((name, value) -> defaults.putIfAbsent(Naming.ROOTED.withoutPrefix(name), value));
    }

    /** The text that wins for a key; empty if there is none. */
    String read(String key) {
        requireOpen();
        readKeys.add(key);
        return textOf(find(key));
    }

    String defaultOf(String key) {
        return textOf(defaults.get(key));
    }

    /** The keys that any source has under a section, without the section's name. */
    Set<String> keysWithin(String section) {
        Set<String> keys = new TreeSet<>();
        List<Source> sources = new ArrayList<>(overrides);
        sources.add(new Source(Naming.BARE, defaults));
        for (Source source : sources) {
            String start = source.naming().nameOf(section + ".");
            for (String name : source.values().keySet()) {
                if (name.startsWith(start)) {
                    keys.add(source.naming().keyWithin(section, name));
                }
            }
        }
        return keys;
    }

    /** Notes a key's first problem. The complaint continues a sentence that begins with the key. */
    void reject(String key, String complaint) {
        if (rejectedKeys.add(key)) {
            Value value = find(key);
            report((value == null || value.equals(defaults.get(key)) ? "defaults" : value.place()) + ": '" + key + "'"
                    + complaint);
        }
    }

    void report(String problem) {
        requireOpen();
        problems.add(problem);
    }

    /** Ends the reading, and returns all problems, including the values that nobody read. */
    List<String> close() {
        closed = true;
        forEachUnread((naming, entry) ->
                problems.add(entry.getValue().place() + ": " + explainUnread(naming, entry.getKey())));
        return List.copyOf(problems);
    }

    void forEachUnread(BiConsumer<Naming, Map.Entry<String, Value>> action) {
        for (Source source : overrides) {
            Set<String> readNames = new HashSet<>();
            readKeys.forEach(key -> readNames.add(source.naming().nameOf(key)));
            for (Map.Entry<String, Value> entry : source.values().entrySet()) {
                if (!readNames.contains(entry.getKey())) {
                    action.accept(source.naming(), entry);
                }
            }
        }
    }

    private String explainUnread(Naming naming, String name) {
        String key = naming.withoutPrefix(name);
        Set<String> validKeys = new HashSet<>(defaults.keySet());
        validKeys.addAll(readKeys);
        String nearest = NearestName.to(key, validKeys).map(naming::nameOf).orElse(null);
        if (name.equals(nearest)) {
            return "'" + name + "' has no effect with the other settings. Remove it.";
        }
        String cause = naming.covers(name)
                ? "nothing reads '" + name + "'."
                : "'" + name + "' is outside the root '" + Naming.ROOT + "'.";
        return cause + (nearest == null ? " Remove it." : " Rename it to '" + nearest + "' or remove it.");
    }

    private @Nullable Value find(String key) {
        Value winner = defaults.get(key);
        for (Source source : overrides) {
            winner = source.values().getOrDefault(source.naming().nameOf(key), winner);
        }
        return winner;
    }

    private static String textOf(@Nullable Value value) {
        return value == null ? "" : value.text();
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("Settings were used after their final check, so a problem would go unseen");
        }
    }
}
