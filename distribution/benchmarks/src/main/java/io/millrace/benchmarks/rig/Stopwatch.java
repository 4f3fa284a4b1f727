package io.millrace.benchmarks.rig;

import io.millrace.harness.ProcessUsage;
import java.time.Duration;

/** Times a stretch of work by the wall clock, the broker's CPU and the client's CPU. Main thread only. */
public final class Stopwatch {
    /** What the work took. The client is this whole process. */
    public record Reading(double seconds, double brokerCpuSeconds, double clientCpuSeconds) {}

    private static final ProcessUsage CLIENT = new ProcessUsage(ProcessHandle.current());

    private final ProcessUsage broker;
    private final Duration brokerCpuAtStart;
    private final Duration clientCpuAtStart;
    private final long startNanos;

    Stopwatch(ProcessUsage broker) {
        this.broker = broker;
        brokerCpuAtStart = broker.cpuTime();
        clientCpuAtStart = CLIENT.cpuTime();
        startNanos = System.nanoTime();
    }

    public Reading read() {
        long elapsedNanos = System.nanoTime() - startNanos;
        Duration clientCpu = CLIENT.cpuTime().minus(clientCpuAtStart);
        Duration brokerCpu = broker.cpuTime().minus(brokerCpuAtStart);
        return new Reading(elapsedNanos / 1e9, brokerCpu.toNanos() / 1e9, clientCpu.toNanos() / 1e9);
    }
}
