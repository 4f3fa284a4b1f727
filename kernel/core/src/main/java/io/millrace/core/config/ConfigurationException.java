package io.millrace.core.config;

import io.millrace.core.OneLine;
import java.util.List;

/** Everything that is wrong with the settings and plugins. The message has one line for each problem. */
public final class ConfigurationException extends RuntimeException {
    private static final long serialVersionUID = 1;

    ConfigurationException(List<String> problems) {
        super(String.join("\n", problems.stream().map(OneLine::escape).toList()));
    }

    /** Each names its place, its cause and a fix. */
    public List<String> problems() {
        return String.valueOf(getMessage()).lines().toList();
    }
}
