package io.millrace.cli.logging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

class StderrLoggerTest {
    private final Logger log = LoggerFactory.getLogger("io.millrace.Journal");
    private final PrintStream stderr = System.err;
    private final ByteArrayOutputStream written = new ByteArrayOutputStream();

    @BeforeEach
    void capture() {
        System.setErr(new PrintStream(written, true, UTF_8));
    }

    @AfterEach
    void restore() {
        System.setErr(stderr);
        StderrLogging.setThreshold(Level.INFO);
    }

    @Test
    void writesOneLineWhateverTheArgumentsHold() {
        log.info("Client {} left", "a\nERROR forged\u001b[2J");

        assertThat(lines())
                .singleElement()
                .asString()
                .matches("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d\\.\\d{3}Z .*")
                .endsWith(" INFO Journal: Client a\\nERROR forged\\u001b[2J left");
    }

    @Test
    void indentsAStackTraceAndEscapesItsMessages() {
        log.error("Failed", new IllegalStateException("outer", new IOException("a\nERROR forged")));

        assertThat(lines().subList(1, lines().size()))
                .allMatch(line -> line.startsWith("  "))
                .contains("  Caused by: java.io.IOException: a\\nERROR forged");
    }

    @Test
    void dropsWhatIsBelowTheThreshold() {
        log.debug("hidden");
        StderrLogging.setThreshold(Level.DEBUG);
        log.debug("shown");
        log.trace("hidden");

        assertThat(lines()).singleElement().asString().endsWith("DEBUG Journal: shown");
    }

    private List<String> lines() {
        return written.toString(UTF_8).lines().toList();
    }
}
