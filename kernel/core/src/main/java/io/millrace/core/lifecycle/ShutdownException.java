package io.millrace.core.lifecycle;

/** A service failed to stop. The message is one line about the first failure; later ones are suppressed. */
public final class ShutdownException extends RuntimeException {
    private static final long serialVersionUID = 1;

    ShutdownException(String message, Throwable cause) {
        super(message, cause);
    }
}
