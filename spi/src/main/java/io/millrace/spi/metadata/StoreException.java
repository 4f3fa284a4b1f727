package io.millrace.spi.metadata;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A call to a {@link MetadataStore} failed. The message is one line, fit to show to an operator or a client. */
public final class StoreException extends IOException {
    private static final long serialVersionUID = 1;

    /** What became of the call. */
    public enum Kind {
        /** A condition did not hold. Nothing was written. */
        CONFLICT,
        /** Nothing was written, nor will be: the store is full, out of reach, closed or broken. */
        NOT_APPLIED,
        /**
         * The writes may have been made, and may yet be made after later calls have completed. To settle it, commit a
         * change to a key in the conditions, and then look. A store that retries by itself reports this, not {@link
         * #CONFLICT}, if it may have collided with its own first attempt.
         */
        OUTCOME_UNKNOWN
    }

    private final Kind kind;

    public StoreException(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }
}
