package com.typesafe.config;

/** Has the name of a class that the host needs in order to start, and none of its methods. */
public final class ConfigFactory {
    private ConfigFactory() {}

    public static String owner() {
        return "the plugin's own";
    }
}
