package io.millrace.benchmarks;

import io.millrace.benchmarks.report.Figure;
import io.millrace.benchmarks.report.Results;
import io.millrace.benchmarks.rig.Rig;
import io.millrace.benchmarks.rig.Setup;
import io.millrace.benchmarks.workload.Workload;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Carries out a plan, telling its progress on standard error. Main thread only. */
final class Run {
    private final Plan plan;
    private final Rig rig;
    private final Results results = new Results();
    private final long startNanos = System.nanoTime();

    Run(Plan plan, Rig rig) {
        this.plan = plan;
        this.rig = rig;
    }

    Results execute() throws IOException, InterruptedException {
        boolean warm = plan.warmUp().isZero();
        for (Workload workload : plan.workloads()) {
            if (workload.needsWarmBroker() && !warm) {
                for (Setup setup : plan.setups()) {
                    warmUp(setup);
                }
                warm = true;
            }
            measure(workload);
        }
        return results;
    }

    /** In whole passes over the workloads, so that the compiler has seen them all before any is measured. */
    private void warmUp(Setup setup) throws IOException, InterruptedException {
        List<Workload> workloads = plan.warmingWorkloads(setup);
        if (workloads.isEmpty()) {
            return;
        }
        Duration end = elapsed().plus(plan.warmUpOf(setup));
        do {
            for (Workload workload : workloads) {
                progress("warming %s with %s".formatted(setup, workload.name()));
                workload.warmUp(rig.newRound(setup, plan.roundLength()));
            }
        } while (elapsed().compareTo(end) < 0);
    }

    private void measure(Workload workload) throws IOException, InterruptedException {
        int pairs = plan.pairsOf(workload);
        for (int pair = 0; pair < pairs; pair++) {
            for (Setup setup : plan.order(workload, pair)) {
                List<Figure> figures = workload.measure(rig.newRound(setup, plan.roundLength()));
                figures.forEach(figure -> results.add(setup, figure));
                progress("%s %d/%d %-11s %s".formatted(workload.name(), pair + 1, pairs, setup, figures));
            }
        }
    }

    private void progress(String news) {
        Duration elapsed = elapsed();
        System.err.printf("%2d:%02d %s%n", elapsed.toMinutes(), elapsed.toSecondsPart(), news);
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }
}
