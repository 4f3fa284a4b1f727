package io.millrace.benchmarks.workload;

import static io.millrace.benchmarks.rig.Setup.KAFKA;
import static io.millrace.benchmarks.rig.Setup.MILLRACE;

import io.millrace.benchmarks.report.Figure;
import io.millrace.benchmarks.report.Metric;
import io.millrace.benchmarks.report.Target;
import io.millrace.benchmarks.rig.Round;
import io.millrace.harness.Broker;
import java.time.Duration;
import java.util.List;

/** From the launch of a process on an empty folder to its first answer, and its memory once it has settled. */
final class StartUp implements Workload {
    private static final Duration SETTLING_TIME = Duration.ofSeconds(3);

    private static final Metric FIRST_ANSWER = Metric.cost("Start", "ms to first answer");
    private static final Metric IDLE_MEMORY = Metric.cost("Idle", "MB resident");

    @Override
    public String name() {
        return "start";
    }

    @Override
    public List<Target> targets() {
        return List.of(new Target(FIRST_ANSWER, MILLRACE, KAFKA, 4), new Target(IDLE_MEMORY, MILLRACE, KAFKA, 3));
    }

    @Override
    public boolean needsWarmBroker() {
        return false;
    }

    @Override
    public List<Figure> measure(Round round) throws InterruptedException {
        Broker broker = round.launchFreshBroker();
        Duration firstAnswer = broker.awaitFirstAnswer();
        Thread.sleep(SETTLING_TIME.toMillis());
        long idleBytes = broker.usage().rssBytes();
        round.discard(broker);
        return List.of(FIRST_ANSWER.of(firstAnswer.toNanos() / 1e6), IDLE_MEMORY.of(idleBytes / 1e6));
    }
}
