package io.millrace.client.error;

import org.jspecify.annotations.Nullable;

/** A failure of a client. The message names the place, the cause and, where there is one, the fix. */
public class MillraceException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public MillraceException(String message) {
        super(message);
    }

    public MillraceException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** Whether the same call may succeed later. The client has already retried as far as its settings allow. */
    public boolean isRetriable() {
        return false;
    }
}
