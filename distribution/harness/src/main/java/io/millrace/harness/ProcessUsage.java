package io.millrace.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;

/** The CPU time and memory of a running process, from Linux's {@code /proc}. Guarded by its own monitor. */
public final class ProcessUsage {
    private final ProcessHandle process;
    private final Path folder;
    private long endedThreadsNanos;

    public ProcessUsage(ProcessHandle process) {
        this.process = process;
        folder = Path.of("/proc", Long.toString(process.pid()));
    }

    /**
     * User and system time of all threads since the launch. Live threads are counted in nanoseconds. Those that have
     * ended show only in the total of the process, which Linux rounds down by up to 20 ms.
     */
    public synchronized Duration cpuTime() {
        Duration roundedTotal = process.info()
                .totalCpuDuration()
                .orElseThrow(() -> new IllegalStateException("Process " + process.pid() + " has ended."));
        long liveThreadsNanos = liveThreadsNanos();
        endedThreadsNanos = Math.max(endedThreadsNanos, roundedTotal.toNanos() - liveThreadsNanos);
        return Duration.ofNanos(liveThreadsNanos + endedThreadsNanos);
    }

    public long rssBytes() {
        return statusBytes("VmRSS:");
    }

    /** The highest RSS since the launch. */
    public long peakRssBytes() {
        return statusBytes("VmHWM:");
    }

    private long liveThreadsNanos() {
        try (Stream<Path> threads = Files.list(folder.resolve("task"))) {
            return threads.mapToLong(ProcessUsage::threadNanos).sum();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static long threadNanos(Path thread) {
        try {
            String statistics = Files.readString(thread.resolve("schedstat"));
            return Long.parseLong(statistics.substring(0, statistics.indexOf(' ')));
        } catch (IOException endedMeanwhile) {
            return 0;
        }
    }

    private long statusBytes(String label) {
        try (Stream<String> lines = Files.lines(folder.resolve("status"))) {
            String line = lines.filter(candidate -> candidate.startsWith(label))
                    .findFirst()
                    .orElseThrow(() -> new IllegalStateException("Process " + process.pid() + " has ended."));
            return Long.parseLong(line.replaceAll("\\D", "")) * 1024;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
