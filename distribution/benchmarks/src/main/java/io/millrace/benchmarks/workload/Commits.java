package io.millrace.benchmarks.workload;

import static io.millrace.benchmarks.rig.Setup.KAFKA;
import static io.millrace.benchmarks.rig.Setup.MILLRACE;

import io.millrace.benchmarks.report.Figure;
import io.millrace.benchmarks.report.Metric;
import io.millrace.benchmarks.report.Target;
import io.millrace.benchmarks.rig.Committer;
import io.millrace.benchmarks.rig.GroupTopic;
import io.millrace.benchmarks.rig.Round;
import io.millrace.benchmarks.rig.Stopwatch;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Many groups, each with one commit in flight. Millrace syncs a commit before it answers, and Kafka does not. */
final class Commits implements Workload {
    private static final int GROUPS = 12;
    private static final Metric RATE = Metric.rate("Commits", "commits/s");
    private static final Metric BROKER_CPU = Metric.cost("Commits", "µs of broker CPU each");

    @Override
    public String name() {
        return "commits";
    }

    @Override
    public List<Target> targets() {
        return List.of(new Target(BROKER_CPU, MILLRACE, KAFKA, 2));
    }

    @Override
    public List<Figure> measure(Round round) {
        try (GroupTopic topic = round.createGroupTopic(1)) {
            List<Committer> committers = IntStream.range(0, GROUPS)
                    .mapToObj(group -> new Committer(topic, "group-" + group))
                    .toList();
            Stopwatch stopwatch = topic.startStopwatch();
            List<CompletableFuture<Long>> counts = committers.stream()
                    .map(committer -> CompletableFuture.supplyAsync(
                            () -> committer.commitFor(round.length(), nanos -> {}),
                            task -> new Thread(task, "committer").start()))
                    .toList();
            long commits = counts.stream().mapToLong(CompletableFuture::join).sum();
            Stopwatch.Reading took = stopwatch.read();
            committers.forEach(Committer::close);
            return List.of(RATE.of(commits / took.seconds()), BROKER_CPU.of(took.brokerCpuSeconds() * 1e6 / commits));
        }
    }
}
