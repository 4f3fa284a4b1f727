package io.millrace.client.error;

import org.jspecify.annotations.Nullable;

/** A call did not finish within its time limit. */
public final class TimeoutException extends MillraceException {
    private static final long serialVersionUID = 1;

    /** @param obstacle the last thing known to stand in the way; it ends the message and is the cause */
    public TimeoutException(String message, @Nullable MillraceException obstacle) {
        super(obstacle == null ? message : message + " " + obstacle.getMessage(), obstacle);
    }

    @Override
    public boolean isRetriable() {
        return true;
    }
}
