package io.millrace.benchmarks.workload;

import static io.millrace.benchmarks.rig.Setup.KAFKA;
import static io.millrace.benchmarks.rig.Setup.MILLRACE;

import io.millrace.benchmarks.report.Figure;
import io.millrace.benchmarks.report.Metric;
import io.millrace.benchmarks.report.Target;
import io.millrace.benchmarks.rig.RecordShape;
import io.millrace.benchmarks.rig.Round;
import io.millrace.benchmarks.rig.Stopwatch;
import io.millrace.benchmarks.rig.Topic;
import io.millrace.benchmarks.rig.Writer;
import java.util.List;

/** From the call that creates a wide topic until each of its partitions has acknowledged a record. */
final class ManyPartitions implements Workload {
    private static final int PARTITIONS = 5000;
    private static final int WARM_UP_PARTITIONS = 100;

    private static final Metric TIME = Metric.cost("5,000 partitions", "s to create and write");
    private static final Metric BROKER_CPU = Metric.cost("5,000 partitions", "s of broker CPU");

    @Override
    public String name() {
        return "partitions";
    }

    @Override
    public List<Target> targets() {
        return List.of(new Target(TIME, MILLRACE, KAFKA, 4));
    }

    @Override
    public List<Figure> measure(Round round) {
        Stopwatch.Reading took = createAndWrite(round, PARTITIONS);
        return List.of(TIME.of(took.seconds()), BROKER_CPU.of(took.brokerCpuSeconds()));
    }

    @Override
    public void warmUp(Round round) {
        createAndWrite(round, WARM_UP_PARTITIONS);
    }

    private static Stopwatch.Reading createAndWrite(Round round, int partitions) {
        try (Topic topic = round.plan(RecordShape.unkeyed(partitions, 180));
                Writer writer = topic.batchingWriter()) {
            Stopwatch stopwatch = topic.startStopwatch();
            topic.create();
            writer.writeToEveryPartition();
            return stopwatch.read();
        }
    }
}
