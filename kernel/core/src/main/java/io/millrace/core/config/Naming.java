package io.millrace.core.config;

import java.util.Locale;

/** How a source spells the key {@code log.sync}. */
enum Naming {
    /** {@code log.sync} */
    BARE(""),
    /** {@code millrace.log.sync} */
    ROOTED(Naming.ROOT + "."),
    /** {@code MILLRACE_LOG_SYNC} */
    VARIABLE("MILLRACE_");

    static final String ROOT = "millrace";

    private final String prefix;

    Naming(String prefix) {
        this.prefix = prefix;
    }

    String nameOf(String key) {
        return prefix
                + (this == VARIABLE
                        ? key.toUpperCase(Locale.ROOT).replace('.', '_').replace('-', '_')
                        : key);
    }

    /** The key under a section that a name stands for. A variable cannot tell a dash from a dot, and gets the dot. */
    String keyWithin(String section, String name) {
        String rest = name.substring(nameOf(section + ".").length());
        return this == VARIABLE ? rest.toLowerCase(Locale.ROOT).replace('_', '.') : rest;
    }

    boolean covers(String name) {
        return name.startsWith(prefix);
    }

    String withoutPrefix(String name) {
        return covers(name) ? name.substring(prefix.length()) : name;
    }
}
