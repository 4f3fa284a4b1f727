package io.millrace.client.error;

/** A thread was interrupted while it waited in a client. Creating this sets the thread's interrupt flag again. */
public final class InterruptException extends MillraceException {
    private static final long serialVersionUID = 1;

    public InterruptException(String waitingFor, InterruptedException cause) {
        super("Interrupted while waiting for " + waitingFor + ".", cause);
        Thread.currentThread().interrupt();
    }
}
