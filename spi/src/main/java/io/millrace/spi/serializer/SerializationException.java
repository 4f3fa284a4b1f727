package io.millrace.spi.serializer;

import org.jspecify.annotations.Nullable;

/** A key or value cannot be turned into bytes, or bytes into one. Trying again does not help. */
public class SerializationException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public SerializationException(String message) {
        super(message);
    }

    public SerializationException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
