package io.millrace.benchmarks.workload;

import io.millrace.benchmarks.report.Figure;
import io.millrace.benchmarks.report.Target;
import io.millrace.benchmarks.rig.Round;
import io.millrace.benchmarks.rig.Setup;
import java.io.IOException;
import java.util.List;

/** One kind of load, with what it measures and what it should reach. Holds no state between rounds. */
public interface Workload {
    /**
     * Every workload, in running order. Start-up has the machine to itself before any broker is warm, and the peak of
     * memory is read after the small and bulk writes but before the many partitions.
     */
    static List<Workload> all() {
        return List.of(
                new StartUp(),
                new SmallRequests(),
                new Bulk(),
                new Latency(),
                new ManyPartitions(),
                new Compaction(),
                new Commits(),
                new GroupStart(),
                new GroupScale(),
                Writes.ofSmallRecords(),
                Writes.ofOtherShapes(),
                Reads.ofSmallRecords(),
                Reads.ofOtherShapes());
    }

    /** The name on the command line. */
    String name();

    List<Target> targets();

    List<Figure> measure(Round round) throws IOException, InterruptedException;

    /** Fewer than the plan's, for a workload whose rounds are long. */
    default int maxPairs() {
        return Integer.MAX_VALUE;
    }

    /** False if every round starts a broker of its own. */
    default boolean needsWarmBroker() {
        return true;
    }

    /** Exercises the code that {@link #measure} does, in the broker and in the client. */
    default void warmUp(Round round) throws IOException, InterruptedException {
        measure(round);
    }

    default boolean runsOn(Setup setup) {
        return targets().stream().anyMatch(target -> target.involves(setup));
    }
}
