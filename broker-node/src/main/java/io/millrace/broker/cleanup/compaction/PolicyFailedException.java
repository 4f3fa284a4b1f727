package io.millrace.broker.cleanup.compaction;

/** A cleanup policy threw, or gave an answer that cannot be right. */
public final class PolicyFailedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public PolicyFailedException(String what, Throwable cause) {
        super(what + ": " + cause, cause);
    }
}
