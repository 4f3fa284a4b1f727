package io.millrace.broker.runtime;

/** The one source of background threads. */
public interface Workers {
    /** A new worker, which the caller closes. */
    Worker create(String name);
}
