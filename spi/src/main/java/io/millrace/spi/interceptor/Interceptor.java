package io.millrace.spi.interceptor;

import java.util.Map;

/**
 * What the interceptors of both clients share. They run in the order of {@code interceptor.classes}, and each gets what
 * the one before returned. If one throws or returns null, that is logged, and the next gets the record as it was.
 */
public interface Interceptor extends AutoCloseable {
    /**
     * Called once, first, on an interceptor that the client created from its class. Throwing stops the client's start.
     *
     * @param settings all that the client was given. Keys of your own must begin with {@code interceptor.}, or it
     *     refuses them as unknown.
     */
    default void configure(Map<String, ?> settings) {}

    /** Called when the client closes, also on an instance that it was given. */
    @Override
    default void close() {}
}
