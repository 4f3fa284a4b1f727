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
import io.millrace.benchmarks.rig.Topic;
import io.millrace.benchmarks.rig.Writer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.Histogram;

/**
 * From send to receipt at a fixed rate, on one partition. Each record is timed from when it was due, so a stall counts
 * against every record that it holds up.
 */
final class Latency implements Workload {
    private static final RecordShape SHAPE = RecordShape.unkeyed(1, 180);
    private static final Duration INTERVAL = Duration.ofMillis(1);

    /** At the measured rate, the path of a waiting fetch would take minutes to be compiled. */
    private static final Duration WARM_UP_INTERVAL = INTERVAL.dividedBy(10);

    /** Not timed: the consumer's first fetch is still to be sent. */
    private static final int LEAD_IN_RECORDS = 200;

    private static final String SUBJECT = "Send to receipt at 1,000/s";
    private static final Metric P50 = Metric.cost(SUBJECT, "ms at p50");
    private static final Metric P99 = Metric.cost(SUBJECT, "ms at p99");
    private static final Metric SLOWEST = Metric.cost(SUBJECT, "ms at worst");

    @Override
    public String name() {
        return "latency";
    }

    @Override
    public List<Target> targets() {
        return List.of(new Target(P99, MILLRACE_OS, KAFKA, 2), new Target(P99, MILLRACE, KAFKA_FLUSH, 2));
    }

    @Override
    public List<Figure> measure(Round round) {
        Histogram nanos = run(round, INTERVAL.toNanos());
        return List.of(
                P50.of(nanos.getValueAtPercentile(50) / 1e6),
                P99.of(nanos.getValueAtPercentile(99) / 1e6),
                SLOWEST.of(nanos.getMaxValue() / 1e6));
    }

    @Override
    public void warmUp(Round round) {
        run(round, WARM_UP_INTERVAL.toNanos());
    }

    private static Histogram run(Round round, long intervalNanos) {
        long records = LEAD_IN_RECORDS + round.length().toNanos() / intervalNanos;
        Histogram nanos = new Histogram(TimeUnit.HOURS.toNanos(1), 3);
        try (Topic topic = round.plan(SHAPE)) {
            topic.create();
            try (Writer writer = topic.eagerWriter()) {
                writer.writeToEveryPartition();
                try (Reader reader = topic.reader()) {
                    Timetable timetable = new Timetable(System.nanoTime(), intervalNanos);
                    CompletableFuture<Void> sending = CompletableFuture.runAsync(
                            () -> send(writer, timetable, records), task -> new Thread(task, "sender").start());
                    reader.read(records, record -> {
                        if (record.offset() >= LEAD_IN_RECORDS) {
                            nanos.recordValue(timetable.nanosSinceDue(record.offset()));
                        }
                    });
                    sending.join();
                }
            }
        }
        return nanos;
    }

    /** Offset 0 is already written. */
    private static void send(Writer writer, Timetable timetable, long records) {
        for (long offset = 1; offset < records; offset++) {
            timetable.awaitDue(offset);
            writer.send(0);
        }
        writer.flush();
    }

    /** When the record for each offset is to be sent. */
    private record Timetable(long startNanos, long intervalNanos) {
        long nanosSinceDue(long offset) {
            return System.nanoTime() - (startNanos + offset * intervalNanos);
        }

        void awaitDue(long offset) {
            for (long late = nanosSinceDue(offset); late < 0; late = nanosSinceDue(offset)) {
                LockSupport.parkNanos(-late);
            }
        }
    }
}
