package io.millrace.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class ProcessUsageTest {
    private static final Duration WORK = Duration.ofMillis(200);
    private static final Duration ROUNDING = Duration.ofMillis(25);

    private final ProcessUsage usage = new ProcessUsage(ProcessHandle.current());

    @Test
    void cpuTimeIncludesThreadsThatHaveEnded() throws InterruptedException {
        Duration before = usage.cpuTime();
        Thread worker = new Thread(() -> {
            while (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() < WORK.toNanos()) {
                Thread.onSpinWait();
            }
        });
        worker.start();
        worker.join();

        assertThat(usage.cpuTime().minus(before)).isGreaterThan(WORK.minus(ROUNDING));
    }

    @Test
    void memoryIsCountedInBytes() {
        int touchedBytes = 128 << 20;
        ByteBuffer touched = ByteBuffer.allocateDirect(touchedBytes);

        try {
            assertThat(usage.rssBytes()).isBetween((long) touchedBytes, 100L * touchedBytes);
            assertThat(usage.peakRssBytes()).isGreaterThan(touchedBytes);
        } finally {
            Reference.reachabilityFence(touched);
        }
    }
}
