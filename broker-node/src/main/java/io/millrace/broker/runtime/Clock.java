package io.millrace.broker.runtime;

/** The one source of time. */
public interface Clock {
    /** Milliseconds since 1970, for timestamps. May jump. */
    long millis();

    /** Nanoseconds since some fixed moment, for durations. Never goes back. */
    long nanos();

    static Clock system() {
        return new Clock() {
            @Override
            public long millis() {
                return System.currentTimeMillis();
            }

            @Override
            public long nanos() {
                return System.nanoTime();
            }
        };
    }
}
