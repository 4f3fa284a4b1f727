package io.millrace.core.lifecycle;

/** A part that holds threads, files or ports between its start and its stop. Each is called at most once. */
public interface Service {
    /**
     * Returns once the service is usable. If it throws, it must first release what it took: {@link #stop} is not
     * called, so that a half-started service never records a clean stop.
     */
    void start() throws Exception;

    /** Releases everything. The services that started earlier are still running. May run on another thread. */
    void stop() throws Exception;
}
