package io.millrace.benchmarks.workload;

import static io.millrace.benchmarks.rig.Setup.KAFKA;
import static io.millrace.benchmarks.rig.Setup.MILLRACE;

import io.millrace.benchmarks.report.Figure;
import io.millrace.benchmarks.report.Metric;
import io.millrace.benchmarks.report.Target;
import io.millrace.benchmarks.rig.Changelog;
import io.millrace.benchmarks.rig.Round;
import io.millrace.benchmarks.rig.Stopwatch;
import java.io.IOException;
import java.util.List;

/** One partition in which a third of the records replace an earlier one, from turning compaction on until it is done. */
final class Compaction implements Workload {
    private static final int KEYS = 10_000_000;
    private static final int WARM_UP_KEYS = 200_000;

    private static final String SUBJECT = "Compacting 10 million keys";
    private static final Metric RATE = Metric.rate(SUBJECT, "MB/s");
    private static final Metric BROKER_CPU = Metric.cost(SUBJECT, "s of broker CPU");

    @Override
    public String name() {
        return "compaction";
    }

    @Override
    public List<Target> targets() {
        return List.of(new Target(RATE, MILLRACE, KAFKA, 2));
    }

    @Override
    public List<Figure> measure(Round round) throws IOException, InterruptedException {
        return compact(round, KEYS);
    }

    @Override
    public void warmUp(Round round) throws IOException, InterruptedException {
        compact(round, WARM_UP_KEYS);
    }

    private static List<Figure> compact(Round round, int keys) throws IOException, InterruptedException {
        try (Changelog changelog = round.planChangelog(keys)) {
            long bytes = changelog.write();
            round.writeBack();
            round.touchPageCache(bytes);

            Stopwatch stopwatch = changelog.startStopwatch();
            changelog.compact();
            Stopwatch.Reading took = stopwatch.read();

            changelog.checkEveryRecord();
            return List.of(RATE.of(bytes / 1e6 / took.seconds()), BROKER_CPU.of(took.brokerCpuSeconds()));
        }
    }
}
