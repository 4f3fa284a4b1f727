package io.millrace.cli;

/** How the process ends. The JVM itself exits with 3 when it runs out of memory. */
final class ExitCode {
    static final int OK = 0;

    /** The machine stood in the way, or there is a bug. */
    static final int FAILED = 1;

    /** The command line, the settings or the plugins are wrong, so trying again will not help. */
    static final int USAGE = 2;

    /** A running node had to stop, or could not stop cleanly. */
    static final int OUT_OF_SERVICE = 4;

    private ExitCode() {}
}
