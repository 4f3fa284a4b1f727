package io.millrace.spi.extension;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * An extension's own settings. Keys are relative: the metadata store {@code raft} reads {@code metadata.raft.peers} as
 * {@code peers}. Defaults belong in a {@code reference.conf} in the plugin's jar, under the full name.
 *
 * <p>No reader throws. A missing or bad value is noted and a stand-in is returned; the host then reports all problems
 * together and starts nothing. So only read and keep values here, and act on them later. A setting that the user gave
 * and nobody read is a problem too. Not thread-safe, and valid only during the call that received it.
 */
public interface PluginSettings {
    String string(String key);

    /** Empty if the key has no value, or null, or an empty one. */
    Optional<String> optionalString(String key);

    /** The parts between commas, without spaces around them. Empty if the key has no value. */
    default List<String> list(String key) {
        return Arrays.stream(optionalString(key).orElse("").split(","))
                .map(String::strip)
                .filter(part -> !part.isEmpty())
                .toList();
    }

    /** The application's class of this name, not yet initialized. Empty if the key has no value, or a bad one. */
    default Optional<Class<?>> optionalClass(String key) {
        return optionalString(key).flatMap(name -> findClass(key, name.strip()));
    }

    /** The application's classes with the names in a {@link #list}, not yet initialized. */
    default List<Class<?>> classes(String key) {
        return list(key).stream().flatMap(name -> findClass(key, name).stream()).toList();
    }

    // In a plugin's own folder the context class loader is the plugin's, and only the host's sees the application.
    private Optional<Class<?>> findClass(String key, String name) {
        Throwable failure = null;
        for (ClassLoader loader : Arrays.asList(
                Thread.currentThread().getContextClassLoader(), getClass().getClassLoader())) {
            try {
                return Optional.of(Class.forName(name, false, loader));
            } catch (ClassNotFoundException | LinkageError e) {
                failure = e;
            }
        }
        reject(
                key,
                "the class '" + name + "' cannot be loaded (" + failure
                        + "). Give its full name, and check the class path.");
        return Optional.empty();
    }

    boolean bool(String key);

    /** A whole number within inclusive bounds. */
    int integer(String key, int min, int max);

    /** A size such as {@code 64 MiB}, within inclusive bounds. */
    long bytes(String key, long min, long max);

    /** A time such as {@code 30 s}, never negative. A bare number is in milliseconds. */
    Duration duration(String key);

    /** One of an enum's constants, in any letter case and with {@code -} for {@code _}. */
    <E extends Enum<E>> E choice(String key, Class<E> choices);

    /** An absolute path. A relative value is taken from the working folder. */
    Path path(String key);

    /**
     * Notes a problem that no reader can see, such as two values that conflict. Ignored if the key has one already.
     *
     * @param message the cause and the fix, as whole sentences; the host adds the place and the key
     */
    void reject(String key, String message);
}
