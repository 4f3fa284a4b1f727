package io.millrace.core;

/** An expected reason not to start, such as a port in use. Users see the message alone, so it gives cause and fix. */
public class StartupException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public StartupException(String message) {
        super(message);
    }

    public StartupException(String message, Throwable cause) {
        super(message, cause);
    }
}
