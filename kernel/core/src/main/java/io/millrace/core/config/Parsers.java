package io.millrace.core.config;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigValueFactory;
import io.millrace.core.NearestName;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Turns text into values. Each parser throws an {@link IllegalArgumentException} whose message is the fix. */
final class Parsers {
    private static final String KEY = "value";

    private Parsers() {}

    static boolean bool(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw new IllegalArgumentException("Use true or false.");
        };
    }

    static int integer(String text, int min, int max) {
        try {
            int number = Integer.parseInt(text.strip());
            if (number >= min && number <= max) {
                return number;
            }
        } catch (NumberFormatException e) {
            // The fix is the same as for a number out of range.
        }
        throw new IllegalArgumentException("Use a whole number from " + min + " to " + max + ".");
    }

    static long bytes(String text, long min, long max) {
        long bytes;
        try {
            bytes = hocon(text).getBytes(KEY);
        } catch (ConfigException | IllegalArgumentException e) {
            throw new IllegalArgumentException("Use a size such as 4096, 512 KiB, 64 MiB or 1 GiB.", e);
        }
        if (bytes < min || bytes > max) {
            throw new IllegalArgumentException("Use a size from " + min + " to " + max + " bytes.");
        }
        return bytes;
    }

    static Duration duration(String text) {
        Duration duration;
        try {
            duration = hocon(text).getDuration(KEY);
        } catch (ConfigException e) {
            throw new IllegalArgumentException("Use a time such as 250 ms, 30 s, 5 minutes or 7 days.", e);
        }
        if (duration.isNegative()) {
            throw new IllegalArgumentException("Use a time that is not negative.");
        }
        return duration;
    }

    static <E extends Enum<E>> E choice(String text, Class<E> choices) {
        List<String> names = new ArrayList<>();
        for (E choice : choices.getEnumConstants()) {
            if (choice.name().equalsIgnoreCase(text.strip().replace('-', '_'))) {
                return choice;
            }
            names.add(choice.name().toLowerCase(Locale.ROOT).replace('_', '-'));
        }
        throw new IllegalArgumentException(NearestName.advice(text, names));
    }

    static Path path(String text) {
        if (text.equals("~") || text.startsWith("~/")) {
            throw new IllegalArgumentException("Only a shell expands ~, so write the path in full.");
        }
        try {
            return Path.of(text).toAbsolutePath();
        } catch (InvalidPathException e) {
            throw new IllegalArgumentException("It is no path on this system: " + e.getReason() + ".", e);
        }
    }

    private static Config hocon(String text) {
        return ConfigValueFactory.fromAnyRef(text).atKey(KEY);
    }
}
