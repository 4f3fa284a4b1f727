package io.millrace.benchmarks.serializers;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs each benchmark in a JVM of its own, and prints a Markdown table. */
public final class SerializerTable {
    private static final TimeValue ITERATION = TimeValue.milliseconds(250);
    private static final int MEASURED_ITERATIONS = 4;
    private static final int WARM_UP_FOR_VALUES = 2;
    private static final int WARM_UP_FOR_OBJECTS = 10;

    private SerializerTable() {}

    public static void main(String[] names) throws RunnerException {
        List<String> chosen = names.length > 0
                ? List.of(names)
                : Stream.concat(Subject.OF_VALUES.stream(), Subject.OF_OBJECTS.stream())
                        .toList();
        System.out.println("| Serializer | Size, B | Write, ns | Write, B allocated | Read, ns | Read, B allocated |");
        System.out.println("| --- | ---: | ---: | ---: | ---: | ---: |");
        for (String name : chosen) {
            int sizeBytes = Subject.named(name).checkedBytes().capacity();
            RunResult write = run("SerializerBenchmark.write", name);
            RunResult read = run("SerializerBenchmark.read", name);
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %d | %,.0f | %,.0f | %,.0f | %,.0f |%n",
                    name,
                    sizeBytes,
                    nanos(write),
                    allocatedBytes(write),
                    nanos(read),
                    allocatedBytes(read));
        }
        RunResult murmur2 = run("PartitionerBenchmark.murmur2", "");
        System.out.printf(
                Locale.ROOT,
                "%nmurmur2 on a key of %d bytes: %.0f ns, %.0f B allocated%n",
                PartitionerBenchmark.KEY.length(),
                nanos(murmur2),
                allocatedBytes(murmur2));
    }

    private static RunResult run(String benchmark, String name) throws RunnerException {
        return new Runner(new OptionsBuilder()
                        .include(benchmark)
                        .param("name", name)
                        .mode(Mode.AverageTime)
                        .timeUnit(TimeUnit.NANOSECONDS)
                        .warmupTime(ITERATION)
                        .warmupIterations(Subject.OF_OBJECTS.contains(name) ? WARM_UP_FOR_OBJECTS : WARM_UP_FOR_VALUES)
                        .measurementTime(ITERATION)
                        .measurementIterations(MEASURED_ITERATIONS)
                        .forks(1)
                        .jvmArgs("-Xms128m", "-Xmx128m", "-XX:+AlwaysPreTouch", "-XX:+UseParallelGC")
                        .addProfiler(GCProfiler.class)
                        .shouldFailOnError(true)
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .runSingle();
    }

    private static double nanos(RunResult result) {
        return result.getPrimaryResult().getStatistics().getPercentile(50);
    }

    private static double allocatedBytes(RunResult result) {
        return requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm"))
                .getScore();
    }
}
