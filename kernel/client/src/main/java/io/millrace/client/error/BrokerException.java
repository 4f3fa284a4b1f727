package io.millrace.client.error;

import io.millrace.core.OneLine;
import io.millrace.protocol.ErrorCode;
import org.jspecify.annotations.Nullable;

/** A broker answered with an error code, or lacks an API that the client needs. */
public final class BrokerException extends MillraceException {
    private static final long serialVersionUID = 1;

    private final ErrorCode error;

    /**
     * @param what failed, as a sentence without its full stop
     * @param detail the broker's own words or a fix, if any
     */
    public BrokerException(String what, ErrorCode error, @Nullable String detail) {
        super(OneLine.escape(what + ": " + error + "." + (detail == null || detail.isEmpty() ? "" : " " + detail)));
        this.error = error;
    }

    public ErrorCode error() {
        return error;
    }

    @Override
    public boolean isRetriable() {
        return error.isRetriable();
    }
}
