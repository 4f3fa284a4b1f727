package io.millrace.benchmarks.workload;

import static io.millrace.benchmarks.rig.Setup.KAFKA;
import static io.millrace.benchmarks.rig.Setup.KAFKA_FLUSH;
import static io.millrace.benchmarks.rig.Setup.MILLRACE;
import static io.millrace.benchmarks.rig.Setup.MILLRACE_OS;

import io.millrace.benchmarks.report.Figure;
import io.millrace.benchmarks.report.Metric;
import io.millrace.benchmarks.report.Target;
import io.millrace.benchmarks.rig.Reader;
import io.millrace.benchmarks.rig.RecordShape;
import io.millrace.benchmarks.rig.Round;
import io.millrace.benchmarks.rig.Stopwatch;
import io.millrace.benchmarks.rig.Topic;
import io.millrace.benchmarks.rig.Writer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** One producer writes keyed records as fast as it can, and one consumer reads them back from the page cache. */
final class Bulk implements Workload {
    private static final RecordShape SHAPE = RecordShape.keyed(24, 1000);

    /** Ends a round early, so that it measures the broker and not how fast the kernel writes back. */
    private static final long MAX_ROUND_BYTES = 2_000_000_000L;

    private static final Flow WRITES = new Flow("Bulk writes");
    private static final Flow READS = new Flow("Bulk reads");
    private static final Metric PEAK_MEMORY = Metric.peak("Under load", "MB resident at peak");

    @Override
    public String name() {
        return "bulk";
    }

    @Override
    public List<Target> targets() {
        return List.of(
                new Target(WRITES.rate(), MILLRACE_OS, KAFKA, 1),
                new Target(WRITES.brokerCpu(), MILLRACE_OS, KAFKA, 1).aimingAt(1.5),
                new Target(WRITES.rate(), MILLRACE, KAFKA_FLUSH, 10),
                new Target(WRITES.rate(), MILLRACE, KAFKA, 0.8).aimingAt(1),
                new Target(READS.brokerCpu(), MILLRACE, KAFKA, 1).aimingAt(1.5),
                new Target(PEAK_MEMORY, MILLRACE, KAFKA, 3));
    }

    @Override
    public List<Figure> measure(Round round) throws IOException, InterruptedException {
        try (Topic topic = round.plan(SHAPE)) {
            topic.create();
            round.touchPageCache(MAX_ROUND_BYTES);
            List<Figure> figures = new ArrayList<>(write(topic, round.length()));
            round.writeBack();
            figures.addAll(read(topic));
            figures.add(PEAK_MEMORY.of(topic.brokerUsage().peakRssBytes() / 1e6));
            return figures;
        }
    }

    /** Closing the topic reads it back. */
    @Override
    public void warmUp(Round round) {
        try (Topic topic = round.plan(SHAPE)) {
            topic.create();
            write(topic, round.length());
        }
    }

    private static List<Figure> write(Topic topic, Duration length) {
        try (Writer writer = topic.batchingWriter()) {
            writer.writeToEveryPartition();
            SplittableRandom random = new SplittableRandom(1);

            Stopwatch stopwatch = topic.startStopwatch();
            long endNanos = System.nanoTime() + length.toNanos();
            long bytes = 0;
            while (bytes < MAX_ROUND_BYTES && System.nanoTime() - endNanos < 0) {
                writer.send(random.nextInt(SHAPE.partitions()));
                bytes += SHAPE.valueBytes();
            }
            writer.flush();
            return WRITES.figures(bytes, stopwatch.read());
        }
    }

    private static List<Figure> read(Topic topic) {
        try (Reader reader = topic.reader()) {
            Stopwatch stopwatch = topic.startStopwatch();
            reader.read(topic.recordCount(), record -> {});
            return READS.figures(topic.recordCount() * SHAPE.valueBytes(), stopwatch.read());
        }
    }

    /** The metrics of one direction. Only the bytes of values count. */
    private record Flow(Metric rate, Metric brokerCpu, Metric clientCpu) {
        Flow(String subject) {
            this(
                    Metric.rate(subject, "MB/s"),
                    Metric.cost(subject, "s of broker CPU a GB"),
                    Metric.cost(subject, "s of client CPU a GB"));
        }

        List<Figure> figures(long bytes, Stopwatch.Reading took) {
            return List.of(
                    rate.of(bytes / 1e6 / took.seconds()),
                    brokerCpu.of(took.brokerCpuSeconds() * 1e9 / bytes),
                    clientCpu.of(took.clientCpuSeconds() * 1e9 / bytes));
        }
    }
}
