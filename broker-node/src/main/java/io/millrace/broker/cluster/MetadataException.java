package io.millrace.broker.cluster;

import io.millrace.core.StartupException;

/** The store holds something that this node must not act on. The message gives the cause and the fix. */
final class MetadataException extends StartupException {
    private static final long serialVersionUID = 1;

    MetadataException(String message) {
        super(message);
    }

    MetadataException(String message, Throwable cause) {
        super(message, cause);
    }
}
