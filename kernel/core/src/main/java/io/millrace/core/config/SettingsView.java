package io.millrace.core.config;

import io.millrace.spi.extension.PluginSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/** The typed readers, over the keys that begin with a prefix. Used by the starting thread alone. */
sealed class SettingsView implements PluginSettings permits Settings {
    final Ledger ledger;
    private final String prefix;

    SettingsView(Ledger ledger, String prefix) {
        this.ledger = ledger;
        this.prefix = prefix;
    }

    @Override
    public String string(String key) {
        return read(key, text -> text, "");
    }

    @Override
    public Optional<String> optionalString(String key) {
        return ledger.read(prefix + key).isEmpty() ? Optional.empty() : Optional.of(string(key));
    }

    @Override
    public boolean bool(String key) {
        return read(key, Parsers::bool, false);
    }

    @Override
    public int integer(String key, int min, int max) {
        return read(key, text -> Parsers.integer(text, min, max), min);
    }

    @Override
    public long bytes(String key, long min, long max) {
        return read(key, text -> Parsers.bytes(text, min, max), min);
    }

    @Override
    public Duration duration(String key) {
        return read(key, Parsers::duration, Duration.ZERO);
    }

    @Override
    public <E extends Enum<E>> E choice(String key, Class<E> choices) {
        return read(key, text -> Parsers.choice(text, choices), choices.getEnumConstants()[0]);
    }

    @Override
    public Path path(String key) {
        return read(key, Parsers::path, Path.of("").toAbsolutePath());
    }

    @Override
    public void reject(String key, String message) {
        ledger.reject(prefix + key, ": " + message);
    }

    private <T> T read(String relativeKey, Function<String, T> parser, T standIn) {
        String key = prefix + relativeKey;
        String text = ledger.read(key);
        if (text.isEmpty()) {
            ledger.reject(key, " needs a value.");
        } else if (text.indexOf('\uFFFD') >= 0) {
            ledger.reject(key, " holds bytes that are not text. Save files as UTF-8, and run in a UTF-8 locale.");
        } else {
            try {
                return parser.apply(text);
            } catch (IllegalArgumentException e) {
                ledger.reject(key, " cannot be '" + text + "'. " + e.getMessage());
            }
        }
        // The default stands in where it can, so that checks across settings do not report this problem again.
        try {
            return parser.apply(ledger.defaultOf(key));
        } catch (IllegalArgumentException e) {
            return standIn;
        }
    }
}
