package io.millrace.benchmarks;

import io.millrace.benchmarks.report.Target;
import io.millrace.benchmarks.rig.Setup;
import io.millrace.benchmarks.workload.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** What a run measures, in which order and for how long. */
record Plan(List<Workload> workloads, List<Setup> setups, int pairs, Duration warmUp, Duration roundLength) {
    /** Each pair begins one set-up further on, so that none always comes first. */
    List<Setup> order(Workload workload, int pair) {
        List<Setup> order =
                new ArrayList<>(setups.stream().filter(workload::runsOn).toList());
        Collections.rotate(order, -pair);
        return order;
    }

    List<Workload> warmingWorkloads(Setup setup) {
        return workloads.stream()
                .filter(workload -> workload.needsWarmBroker() && workload.runsOn(setup))
                .toList();
    }

    /** A set-up that shares the broker of an earlier one needs only a single pass, for the code that it adds. */
    Duration warmUpOf(Setup setup) {
        boolean alreadyWarm = setups.subList(0, setups.indexOf(setup)).stream().anyMatch(setup::sharesBrokerWith);
        return alreadyWarm ? Duration.ZERO : warmUp;
    }

    int pairsOf(Workload workload) {
        return Math.min(pairs, workload.maxPairs());
    }

    List<Target> targets() {
        return workloads.stream()
                .flatMap(workload -> workload.targets().stream())
                .toList();
    }

    String describe() {
        return "Method: median (lowest-highest) of %d rounds of %d s, the sides in turn, after %d s of warm-up a broker."
                        .formatted(pairs, roundLength.toSeconds(), warmUp.toSeconds())
                + workloads.stream()
                        .filter(workload -> pairsOf(workload) < pairs)
                        .map(workload -> " Rounds of `%s`: %d.".formatted(workload.name(), pairsOf(workload)))
                        .collect(Collectors.joining());
    }
}
