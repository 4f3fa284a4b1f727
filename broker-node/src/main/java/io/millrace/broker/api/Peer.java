package io.millrace.broker.api;

import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** A client's connection, as handlers see it. Use it on its event loop, unless a method says otherwise. */
public interface Peer {
    /** The host by which this client reaches this node. Safe on any thread. */
    String advertisedHost();

    /** The address that the client came from. Safe on any thread. */
    String clientHost();

    /** Runs tasks on the connection's event loop, after the input at hand. Safe on any thread. */
    Executor loop();

    /**
     * Runs a task on the loop after a delay, or as soon as the connection closes. A connection has one deadline at a
     * time, and answering its request clears it.
     */
    void setDeadline(long delayMillis, Runnable task);

    /** State that lives as long as the connection, made on first use. */
    <T> T state(Class<T> type, Supplier<T> initial);
}
