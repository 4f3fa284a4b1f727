package io.millrace.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * A broker that runs as a process of its own and never outlives this JVM. One thread starts and stops it; any may read
 * from it. After {@link #restart}, everything here describes the new process. The data folder is the caller's to delete.
 */
public final class Broker implements AutoCloseable {
    private static final Duration PROBE_INTERVAL = Duration.ofMillis(5);

    private final BrokerSpec spec;
    private volatile ChildProcess process;

    Broker(BrokerSpec spec) {
        this.spec = spec;
        process = launch(spec);
    }

    /** For a later start with other settings: {@code broker.spec().withSetting(key, value).start()}. */
    public BrokerSpec spec() {
        return spec;
    }

    public int port() {
        return spec.port();
    }

    /** The value for {@code bootstrap.servers}. */
    public String address() {
        return Loopback.address(spec.port());
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    /**
     * Waits for a Metadata response that lists a broker.
     *
     * @return the time from the launch of the process to that response, which leaves out formatting
     * @throws IllegalStateException with the broker's output, if it exits or stays silent instead
     */
    public Duration awaitFirstAnswer() {
        while (!MetadataProbe.listsABroker(spec.port())) {
            if (!process.isAlive()) {
                throw failure("exited with code " + process.awaitExit() + " before it answered");
            }
            if (process.age().compareTo(ChildProcess.PATIENCE) > 0) {
                kill();
                throw failure("did not answer within " + ChildProcess.PATIENCE.toSeconds() + " s");
            }
            LockSupport.parkNanos(PROBE_INTERVAL.toNanos());
        }
        return process.age();
    }

    /** Waits for the process to end by itself, and returns its exit code. */
    public int awaitExit() {
        return process.awaitExit();
    }

    /** Sends SIGTERM, waits, and returns the exit code. */
    public int stop() {
        return process.terminate();
    }

    /** Sends SIGKILL and waits until the process is gone. */
    public void kill() {
        process.kill();
    }

    /** Stops the process if it still runs, starts another on the same port and folder, and waits until it answers. */
    public void restart() {
        stop();
        process = launch(spec);
        awaitFirstAnswer();
    }

    public String stdout() {
        return process.stdout();
    }

    public String stderr() {
        return process.stderr();
    }

    /** Standard output, then standard error. Complete once the process has been stopped, killed or awaited. */
    public String output() {
        return process.output();
    }

    /** The CPU time and memory of the running process. */
    public ProcessUsage usage() {
        return process.usage();
    }

    /** Kills the process if it still runs. */
    @Override
    public void close() {
        kill();
    }

    @Override
    public String toString() {
        return spec.product() + " on " + address();
    }

    private static ChildProcess launch(BrokerSpec spec) {
        try {
            return new ChildProcess(spec.product().prepare(spec));
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot launch %s: %s".formatted(spec.product(), e.getMessage()), e);
        }
    }

    private IllegalStateException failure(String what) {
        return new IllegalStateException("%s %s. Its output:%n%s".formatted(this, what, output()));
    }
}
