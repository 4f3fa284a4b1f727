package io.millrace.consumer.error;

import io.millrace.client.error.MillraceException;

/** The group does not count this consumer as a member, so others may be reading its partitions. */
public final class CommitFailedException extends MillraceException {
    private static final long serialVersionUID = 1;

    public CommitFailedException(String message) {
        super(message);
    }
}
