package io.millrace.broker.log;

import io.millrace.broker.runtime.Chore;
import io.millrace.broker.runtime.Clock;
import io.millrace.broker.runtime.DiskHealth;
import io.millrace.broker.runtime.Machine;
import io.millrace.broker.runtime.Worker;
import io.millrace.spi.disk.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** Calls the disk full a little early, which leaves room to finish what was accepted, restart and delete topics. */
public final class FreeSpace {
    private static final long MAX_RESERVE_BYTES = 256 << 20;
    private static final long CHECK_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Disk disk;
    private final Clock clock;
    private final Path folder;
    private final long reserveBytes;
    private final Chore check;
    private volatile long checkedAtBytes;
    private volatile long checkedAtNanos;

    FreeSpace(Machine machine, Path folder, long volumeBytes, Worker worker, DiskHealth health) {
        this.disk = machine.disk();
        this.clock = machine.clock();
        this.folder = folder;
        this.reserveBytes = reserveOf(volumeBytes);
        this.check = new Chore(worker, () -> health.attempt("free space", this::requireReserve));
        this.checkedAtNanos = clock.nanos() - CHECK_PAUSE_NANOS;
    }

    public static long reserveOf(long volumeBytes) {
        return Math.min(MAX_RESERVE_BYTES, volumeBytes / 8);
    }

    /** Safe on any thread. */
    void onCommit(long writtenBytes) {
        long nowNanos = clock.nanos();
        if (writtenBytes - checkedAtBytes >= reserveBytes / 4 || nowNanos - checkedAtNanos >= CHECK_PAUSE_NANOS) {
            checkedAtBytes = writtenBytes;
            checkedAtNanos = nowNanos;
            check.request();
        }
    }

    private void requireReserve() throws IOException {
        if (disk.space(folder).usableBytes() < reserveBytes) {
            throw new IOException("No space left on device beyond a reserve of %d MiB".formatted(reserveBytes >> 20));
        }
    }
}
