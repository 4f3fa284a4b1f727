package io.millrace.benchmarks.workload;

import static io.millrace.benchmarks.rig.Setup.KAFKA;
import static io.millrace.benchmarks.rig.Setup.MILLRACE;

import io.millrace.benchmarks.report.Figure;
import io.millrace.benchmarks.report.Metric;
import io.millrace.benchmarks.report.Target;
import io.millrace.benchmarks.rig.Committer;
import io.millrace.benchmarks.rig.GroupTopic;
import io.millrace.benchmarks.rig.Member;
import io.millrace.benchmarks.rig.Round;
import io.millrace.benchmarks.rig.Stopwatch;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/**
 * Many members: how soon all have their partitions, what they then cost the broker, and how quickly it answers the
 * commits of another group meanwhile.
 */
final class GroupScale implements Workload {
    private record Shape(
            String protocol,
            int groups,
            int membersEach,
            int partitions,
            Metric settling,
            Metric idleCpu,
            Metric commit) {
        Shape(String subject, String protocol, int groups, int membersEach, int partitions) {
            this(
                    protocol,
                    groups,
                    membersEach,
                    partitions,
                    Metric.cost(subject, "s until all have a share"),
                    Metric.cost(subject, "% of a core in the broker, idle"),
                    Metric.cost(subject, "ms for another group's commit, p99"));
        }
    }

    private static final Shape MANY = new Shape("1,000 classic groups", "classic", 1000, 1, 1);
    private static final Shape LARGE = new Shape("A KIP-848 group of 200", "consumer", 1, 200, 400);

    @Override
    public String name() {
        return "group-scale";
    }

    @Override
    public List<Target> targets() {
        return List.of(new Target(MANY.commit(), MILLRACE, KAFKA, 1), new Target(LARGE.settling(), MILLRACE, KAFKA, 1));
    }

    @Override
    public int maxPairs() {
        return 1;
    }

    @Override
    public List<Figure> measure(Round round) {
        return Stream.of(MANY, LARGE)
                .flatMap(shape -> measure(round, shape).stream())
                .toList();
    }

    @Override
    public void warmUp(Round round) {
        measure(round, new Shape("", "consumer", 20, 1, 1));
    }

    private static List<Figure> measure(Round round, Shape shape) {
        try (GroupTopic topic = round.createGroupTopic(shape.partitions());
                var bystander = new Committer(topic, "bystander")) {
            List<Member> members = IntStream.range(0, shape.groups() * shape.membersEach())
                    .mapToObj(count -> topic.member("group-" + count / shape.membersEach(), shape.protocol()))
                    .toList();
            Stopwatch settling = topic.startStopwatch();
            members.forEach(Member::start);
            topic.awaitShares(shape.partitions() / shape.membersEach());
            double settlingSeconds = settling.read().seconds();
            if (shape.groups() == 1) {
                topic.checkNoneIsShared();
            }
            var nanos = new Histogram(3);
            bystander.commitFor(round.length(), nanos::recordValue);
            Stopwatch idling = topic.startStopwatch();
            LockSupport.parkNanos(round.length().toNanos());
            Stopwatch.Reading idle = idling.read();
            return List.of(
                    shape.settling().of(settlingSeconds),
                    shape.idleCpu().of(100 * idle.brokerCpuSeconds() / idle.seconds()),
                    shape.commit().of(nanos.getValueAtPercentile(99) / 1e6));
        }
    }
}
