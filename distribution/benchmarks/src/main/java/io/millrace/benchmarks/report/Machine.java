package io.millrace.benchmarks.report;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.common.utils.internals.AppInfoParser;

/** What a reader needs to know of the place where figures were taken. */
public final class Machine {
    private Machine() {}

    public static List<String> describe(Path dataFolder) throws IOException {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return List.of(
                "Machine: %d cores (%s), %s GiB, %s %s, data on %s. Brokers and client share it."
                        .formatted(
                                system.getAvailableProcessors(),
                                processorModel(),
                                Numbers.format((double) system.getTotalMemorySize() / (1 << 30)),
                                system.getName(),
                                system.getVersion(),
                                Files.getFileStore(dataFolder).type()),
                "JDK: %s %s. Apache Kafka and its Java client: %s."
                        .formatted(System.getProperty("java.vm.name"), Runtime.version(), AppInfoParser.getVersion()));
    }

    private static String processorModel() throws IOException {
        return Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(System.getProperty("os.arch"));
    }
}
