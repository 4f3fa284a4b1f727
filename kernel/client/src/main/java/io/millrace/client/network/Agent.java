package io.millrace.client.network;

import io.millrace.client.error.MillraceException;

/** A client's logic, run in passes on its {@link IoThread}. Neither method may block. */
public interface Agent {
    /**
     * Does whatever is due. A pass follows each response, each change of a connection or of the cluster view, and each
     * {@link IoThread#wakeUp}. To act at a later time, call {@link IoThread#wakeUpAt} in every pass until then.
     * Throwing stops the client.
     */
    void poll(long nowNanos);

    /**
     * The last call, when the client closes or has met a bug. Every request has been answered or failed by now. Fail
     * whatever still waits, and release buffers.
     */
    void stop(MillraceException cause);
}
