package io.millrace.producer;

import io.millrace.client.error.MillraceException;
import io.millrace.core.OneLine;

/** One record is larger than the producer or the topic allows. It was not written. */
public final class RecordTooLargeException extends MillraceException {
    private static final long serialVersionUID = 1;

    RecordTooLargeException(String topic, long bytes, String limit) {
        super("A record for '%s' takes %d bytes, which is more than %s. Raise that, or send less."
                .formatted(OneLine.escape(topic), bytes, limit));
    }
}
