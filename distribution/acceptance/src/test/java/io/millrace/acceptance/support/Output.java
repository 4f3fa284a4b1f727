package io.millrace.acceptance.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Checks what a broker printed. */
public final class Output {
    private Output() {}

    public static void assertNoStackTrace(String output) {
        assertThat(output).doesNotContainPattern("(?m)^\\s+at \\S+\\(.*\\)");
    }

    /** Exactly one line has all the words, whatever their case. */
    public static void assertOneLineSays(String output, String... words) {
        assertThat(output.lines()
                        .filter(line ->
                                Stream.of(words).allMatch(word -> lower(line).contains(lower(word)))))
                .as("lines with %s in:%n%s", List.of(words), output)
                .hasSize(1);
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
