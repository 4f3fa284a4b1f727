package io.millrace.consumer.error;

import io.millrace.client.error.MillraceException;

/** Another thread called {@code wakeup}. The consumer can still be used. */
public final class WakeupException extends MillraceException {
    private static final long serialVersionUID = 1;

    public WakeupException() {
        super("The consumer was woken up.");
    }
}
