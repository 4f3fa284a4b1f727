package io.millrace.spi.objects;

import io.millrace.spi.extension.PlainText;
import io.millrace.spi.serializer.SerializationException;

/** Words a library's exception as one short line. */
final class Failures {
    private static final int MAX_CHARS = 500;

    private Failures() {}

    static String describe(Throwable failure) {
        Throwable ours = failure instanceof SerializationException ? failure : failure.getCause();
        String text = ours instanceof SerializationException ? String.valueOf(ours.getMessage()) : failure.toString();
        return PlainText.escape(text.length() > MAX_CHARS ? text.substring(0, MAX_CHARS) + "..." : text);
    }
}
