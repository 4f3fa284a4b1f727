package io.millrace.client.error;

import org.jspecify.annotations.Nullable;

/** A broker could not be reached, or its connection broke. A request that was under way may have taken effect. */
public final class NetworkException extends MillraceException {
    private static final long serialVersionUID = 1;

    public NetworkException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    @Override
    public boolean isRetriable() {
        return true;
    }
}
