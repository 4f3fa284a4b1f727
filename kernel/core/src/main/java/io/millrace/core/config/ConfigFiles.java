package io.millrace.core.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigSyntax;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueType;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Map;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads files into flat maps of dotted names, so that {@code a.b} and {@code a { b }} are the same setting. */
final class ConfigFiles {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private static final Pattern LONE_CARRIAGE_RETURN = Pattern.compile("\r[^\r\n]");

    private ConfigFiles() {}

    /** What all {@code reference.conf} files of a loader hold under our root. Other libraries have such files too. */
    static Map<String, Value> defaults(ClassLoader loader) {
        return flatten(ConfigFactory.parseResources(loader, "reference.conf").withOnlyPath(Naming.ROOT));
    }

    static Map<String, Value> read(Path file) throws IOException {
        if (file.toString().endsWith(".properties")) {
            return properties(file);
        }
        // HOCON ends lines at LF only, so in such a file the first comment would silently swallow the rest.
        if (Files.exists(file)
                && LONE_CARRIAGE_RETURN
                        .matcher(Files.readString(file, ISO_8859_1))
                        .find()) {
            throw new IOException("its lines end in a lone carriage return; save it with LF or CRLF line ends");
        }
        var options = ConfigParseOptions.defaults().setSyntax(ConfigSyntax.CONF).setAllowMissing(false);
        return flatten(ConfigFactory.parseFile(file.toFile(), options));
    }

    static Map<String, Value> flatten(Config config) {
        Map<String, Value> values = new TreeMap<>();
        flatten("", config.resolve().root(), values);
        return values;
    }

    private static void flatten(String prefix, ConfigObject object, Map<String, Value> values) {
        for (Map.Entry<String, ConfigValue> entry : object.entrySet()) {
            ConfigValue value = entry.getValue();
            if (value instanceof ConfigObject child) {
                flatten(prefix + entry.getKey() + ".", child, values);
            } else {
                values.put(
                        prefix + entry.getKey(),
                        new Value(text(value), value.origin().description()));
            }
        }
    }

    private static String text(ConfigValue value) {
        if (value instanceof ConfigList list) {
            StringJoiner joined = new StringJoiner(",");
            list.forEach(element -> joined.add(text(element)));
            return joined.toString();
        }
        // Not unwrapped(), which would turn 1.10 into 1.1.
        return value.valueType() == ConfigValueType.NULL
                ? ""
                : value.atKey("value").getString("value");
    }

    /** Goes entry by entry, since Typesafe Config keeps no line numbers for properties and drops a=1 beside a.b=2. */
    private static Map<String, Value> properties(Path file) throws IOException {
        String text = new String(Files.readAllBytes(file), UTF_8);
        Iterator<String> lines =
                text.substring(text.startsWith(BYTE_ORDER_MARK) ? 1 : 0).lines().iterator();
        Map<String, Value> values = new TreeMap<>();
        for (int number = 1; lines.hasNext(); number++) {
            String place = file + ": " + number;
            String line = lines.next();
            if (line.stripLeading().startsWith("#") || line.stripLeading().startsWith("!")) {
                continue;
            }
            StringBuilder entry = new StringBuilder(line);
            for (; isContinued(line) && lines.hasNext(); number++) {
                line = lines.next();
                entry.append('\n').append(line);
            }
            Properties parsed = new Properties();
            try {
                parsed.load(new StringReader(entry.toString()));
            } catch (IllegalArgumentException e) {
                throw new IOException("line " + number + " has a bad escape; write each backslash twice", e);
            }
            parsed.forEach((name, value) ->
                    values.put(name.toString(), new Value(value.toString().strip(), place)));
        }
        return values;
    }

    private static boolean isContinued(String line) {
        return line.replace("\\\\", "").endsWith("\\");
    }
}
