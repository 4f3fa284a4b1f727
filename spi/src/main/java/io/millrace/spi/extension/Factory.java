package io.millrace.spi.extension;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Makes a client's serializer, deserializer, partitioner or interceptor. Used by the thread that creates the client.
 *
 * <p>Its settings lie under the key that chose it: {@code type} is {@code value.deserializer.type} for the value
 * deserializer, {@code partitioner.type} for a partitioner and {@code interceptor.<name>.type} for an interceptor.
 */
public interface Factory<T> extends Named {
    /** A factory without settings. */
    static <T> Factory<T> of(String name, Supplier<T> maker, String... aliases) {
        return of(name, Map.of(), settings -> maker, aliases);
    }

    static <T> Factory<T> of(
            String name,
            Map<String, String> defaults,
            Function<PluginSettings, Supplier<T>> configure,
            String... aliases) {
        return new SimpleFactory<>(name, List.of(aliases), defaults, configure);
    }

    /** By relative key. They are not in a {@code reference.conf}, because one factory serves under several keys. */
    default Map<String, String> defaults() {
        return Map.of();
    }

    /**
     * Reads the settings and does nothing else. The result is called once, and only if no setting of the client has a
     * problem; throwing from it stops the client's start. The client closes what it returns.
     */
    Supplier<T> configure(PluginSettings settings);
}
