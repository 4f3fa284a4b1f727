package io.millrace.cli.logging;

import io.millrace.core.OneLine;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;

/** Only an entry's first line begins in column one. Thread-safe: each entry is a single write. */
final class StderrLogger extends LegacyAbstractLogger {
    private static final long serialVersionUID = 1;
    private static final DateTimeFormatter UTC_MILLIS =
            new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

    StderrLogger(String name) {
        this.name = name;
    }

    @Override
    protected void handleNormalizedLoggingCall(
            Level level,
            @Nullable Marker marker,
            @Nullable String pattern,
            Object @Nullable [] arguments,
            @Nullable Throwable failure) {
        StringWriter entry = new StringWriter();
        entry.append(UTC_MILLIS.format(Instant.now()))
                .append(' ')
                .append(level.name())
                .append(' ')
                .append(name.substring(name.lastIndexOf('.') + 1))
                .append(": ")
                .append(OneLine.escape(String.valueOf(MessageFormatter.basicArrayFormat(pattern, arguments))))
                .append('\n');
        if (failure != null) {
            failure.printStackTrace(new TraceWriter(entry));
        }
        System.err.print(entry);
    }

    @Override
    protected @Nullable String getFullyQualifiedCallerName() {
        return null;
    }

    @Override
    public boolean isTraceEnabled() {
        return StderrLogging.isEnabled(Level.TRACE);
    }

    @Override
    public boolean isDebugEnabled() {
        return StderrLogging.isEnabled(Level.DEBUG);
    }

    @Override
    public boolean isInfoEnabled() {
        return StderrLogging.isEnabled(Level.INFO);
    }

    @Override
    public boolean isWarnEnabled() {
        return StderrLogging.isEnabled(Level.WARN);
    }

    @Override
    public boolean isErrorEnabled() {
        return StderrLogging.isEnabled(Level.ERROR);
    }

    /** A stack trace arrives a line to a call, so a line break within one comes from an exception's message. */
    private static final class TraceWriter extends PrintWriter {
        TraceWriter(StringWriter entry) {
            super(entry);
        }

        @Override
        public void println(@Nullable Object line) {
            write("  " + OneLine.escape(String.valueOf(line).replace("\t", "  ")) + "\n");
        }
    }
}
