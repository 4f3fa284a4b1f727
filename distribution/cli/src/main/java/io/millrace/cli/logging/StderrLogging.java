package io.millrace.cli.logging;

import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.event.Level;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.helpers.NOPMDCAdapter;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/** Found by SLF4J. Logback would add 100 ms to each start, and slf4j-simple cannot escape messages. Thread-safe. */
public final class StderrLogging implements SLF4JServiceProvider {
    private static volatile Level threshold = Level.INFO;

    /** Drops less severe messages from now on, in all loggers. */
    public static void setThreshold(Level level) {
        threshold = level;
    }

    static boolean isEnabled(Level level) {
        return level.toInt() >= threshold.toInt();
    }

    @Override
    public ILoggerFactory getLoggerFactory() {
        return StderrLogger::new;
    }

    @Override
    public IMarkerFactory getMarkerFactory() {
        return new BasicMarkerFactory();
    }

    @Override
    public MDCAdapter getMDCAdapter() {
        return new NOPMDCAdapter();
    }

    @Override
    public String getRequestedApiVersion() {
        return "2.0";
    }

    @Override
    public void initialize() {}
}
