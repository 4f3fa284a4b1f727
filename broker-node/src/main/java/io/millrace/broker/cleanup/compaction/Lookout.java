package io.millrace.broker.cleanup.compaction;

import io.millrace.broker.log.FreeSpace;
import io.millrace.broker.runtime.Machine;
import io.millrace.spi.disk.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Ends a compaction that is no longer wanted, or whose copies would soon take the space that producers need. */
final class Lookout {
    /** A compaction that is over sooner may run on a full disk, and free some of it. */
    private static final long SPACE_CHECK_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private final Machine machine;
    private final Path folder;
    private final BooleanSupplier wanted;
    private long checkedNanos;

    Lookout(Machine machine, Path folder, BooleanSupplier wanted) {
        this.machine = machine;
        this.folder = folder;
        this.wanted = wanted;
        this.checkedNanos = machine.clock().nanos();
    }

    void check() throws IOException {
        if (!wanted.getAsBoolean()) {
            throw new CancellationException("The compaction is no longer wanted.");
        }
        long nowNanos = machine.clock().nanos();
        if (nowNanos - checkedNanos >= SPACE_CHECK_PAUSE_NANOS) {
            checkedNanos = nowNanos;
            Disk.Space space = machine.disk().space(folder);
            if (space.usableBytes() < FreeSpace.reserveOf(space.totalBytes()) * 3 / 2) {
                throw new IOException("Too little space is left in " + folder + " for a compacted copy");
            }
        }
    }
}
