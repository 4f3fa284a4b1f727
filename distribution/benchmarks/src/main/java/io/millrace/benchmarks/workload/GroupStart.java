package io.millrace.benchmarks.workload;

import static io.millrace.benchmarks.rig.Setup.KAFKA;
import static io.millrace.benchmarks.rig.Setup.MILLRACE;

import io.millrace.benchmarks.report.Figure;
import io.millrace.benchmarks.report.Metric;
import io.millrace.benchmarks.report.Target;
import io.millrace.benchmarks.rig.GroupTopic;
import io.millrace.benchmarks.rig.Member;
import io.millrace.benchmarks.rig.Round;
import io.millrace.benchmarks.rig.Stopwatch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** How long the members of a new group wait for their partitions. Timers decide this, so it needs few rounds. */
final class GroupStart implements Workload {
    private static final int CROWD = 50;
    private static final Metric FIRST_RECORD = Metric.cost("A new classic group", "ms to its first record");
    private static final Metric REBALANCES = Metric.cost("50 classic members start together", "rebalances");
    private static final Metric CROWD_TIME =
            Metric.cost("50 classic members start together", "ms until all have a share");
    private static final Metric SECOND_MEMBER = Metric.cost("A second KIP-848 member", "ms to its share");

    @Override
    public String name() {
        return "group-start";
    }

    @Override
    public List<Target> targets() {
        return List.of(new Target(FIRST_RECORD, MILLRACE, KAFKA, 10), new Target(SECOND_MEMBER, MILLRACE, KAFKA, 5));
    }

    @Override
    public int maxPairs() {
        return 3;
    }

    @Override
    public List<Figure> measure(Round round) {
        List<Figure> figures = new ArrayList<>(List.of(firstRecord(round), secondMember(round)));
        figures.addAll(crowd(round));
        return figures;
    }

    /** The rest would mostly wait for Kafka's timers, and leave less of the warm-up to other workloads. */
    @Override
    public void warmUp(Round round) {
        try (GroupTopic topic = round.createGroupTopic(1)) {
            topic.member("group", "consumer").start();
            topic.awaitShares(1);
        }
    }

    private static Figure firstRecord(Round round) {
        try (GroupTopic topic = round.createGroupTopic(1);
                var consumer = topic.consumer("lone", "classic")) {
            Stopwatch stopwatch = topic.startStopwatch();
            consumer.subscribe(List.of(topic.partition(0).topic()));
            if (consumer.poll(Duration.ofMinutes(1)).isEmpty()) {
                throw new IllegalStateException("A new group got no record within a minute.");
            }
            return FIRST_RECORD.of(stopwatch.read().seconds() * 1000);
        }
    }

    /** It starts just after a heartbeat of the first, which is the worst moment on both sides. */
    private static Figure secondMember(Round round) {
        try (GroupTopic topic = round.createGroupTopic(2)) {
            topic.member("pair", "consumer").start();
            topic.awaitShares(2);
            Member second = topic.member("pair", "consumer");
            Stopwatch stopwatch = topic.startStopwatch();
            second.start();
            topic.awaitShares(1);
            Figure figure = SECOND_MEMBER.of(stopwatch.read().seconds() * 1000);
            topic.checkNoneIsShared();
            return figure;
        }
    }

    private static List<Figure> crowd(Round round) {
        try (GroupTopic topic = round.createGroupTopic(CROWD)) {
            List<Member> members = Stream.generate(() -> topic.member("crowd", "classic"))
                    .limit(CROWD)
                    .toList();
            Stopwatch stopwatch = topic.startStopwatch();
            members.forEach(Member::start);
            topic.awaitShares(1);
            Figure time = CROWD_TIME.of(stopwatch.read().seconds() * 1000);
            topic.checkNoneIsShared();
            return List.of(time, REBALANCES.of(members.get(0).generation()));
        }
    }
}
