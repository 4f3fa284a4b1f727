package io.millrace.broker.cleanup.compaction;

import io.millrace.broker.log.Log;
import io.millrace.broker.runtime.Machine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/** Runs compactions, one at a time, in a fixed amount of memory. */
public final class Compactor {
    /**
     * The memory of one compaction.
     *
     * @param keyTableBytes for whole keys, with 20 bytes each beside them
     * @param windowRecords how many records' fates are in memory, at a bit each
     */
    public record Budget(int keyTableBytes, int windowRecords) {
        /** A table that stays in the processor's cache is quicker than a larger one that spills less. */
        public static final Budget DEFAULT = new Budget(8 << 20, 1 << 27);
    }

    private final Machine machine;
    private final Path scratch;
    private final Budget budget;

    public Compactor(Machine machine, Path scratch, Budget budget) throws IOException {
        this.machine = machine;
        this.scratch = scratch;
        this.budget = budget;
        SpillFolder.clear(machine.disk(), scratch);
    }

    /**
     * However it ends, the log holds every record that should survive.
     *
     * @throws CancellationException if it was no longer wanted, or its segments were deleted
     * @throws PolicyFailedException before anything was removed
     */
    public void compact(CompactionJob job, BooleanSupplier wanted) throws IOException {
        var lookout = new Lookout(machine, scratch.resolveSibling(""), wanted);
        try (var spills = new SpillFolder(machine.disk(), scratch)) {
            var losers = new Losers(spills, budget.windowRecords());
            var table = new KeyTable(budget.keyTableBytes());
            var survey =
                    new Survey(job, new KeyContest(table, spills, losers, machine.random(), lookout), losers, lookout);
            new Rewrite(job, losers, survey.run(), lookout).run();
            Log log = job.log();
            log.onCompacted(log.compaction()
                    .after(
                            job.endOffset(),
                            job.dropTombstonesBelow(),
                            survey.sawNewTombstones(),
                            machine.clock().millis()));
        }
    }
}
