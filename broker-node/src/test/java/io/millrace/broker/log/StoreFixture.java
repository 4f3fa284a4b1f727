package io.millrace.broker.log;

import io.millrace.broker.journal.SyncMode;
import io.millrace.broker.log.segment.Slice;
import io.millrace.broker.runtime.Machine;
import io.millrace.broker.runtime.SimulatedThreads;
import io.millrace.protocol.record.BatchBuilder;
import io.millrace.protocol.record.BatchView;
import io.millrace.spi.disk.Disk;
import io.millrace.spi.disk.DiskFile;
import io.millrace.testkit.SimulatedDisk;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** A log store on a simulated machine, with sizes so small that a few appends reach every limit. */
public final class StoreFixture {
    public static final Path FOLDER = Path.of("/data");
    public static final LogId ORDERS = new LogId(new UUID(1, 1), 0);
    public static final RollPolicy NEVER_ROLL = new RollPolicy(Integer.MAX_VALUE, Long.MAX_VALUE);

    public final SimulatedDisk disk;
    public final UnpooledByteBufAllocator allocator = new UnpooledByteBufAllocator(true, true);
    public SimulatedThreads threads;
    public Machine machine;
    public LogStore store;
    public Runnable duringSync = () -> {};

    private final Random random;
    private final StorageSettings settings;

    public StoreFixture(long seed, SyncMode sync) throws IOException {
        random = new Random(seed);
        disk = new SimulatedDisk(seed);
        disk.createFoldersDurably(FOLDER);
        settings = new StorageSettings(sync, 256 << 10, 64 << 10, 256 << 10, 3, Duration.ofDays(1), 40);
    }

    public static StoreFixture opened(SyncMode sync) throws IOException {
        var fixture = new StoreFixture(1, sync);
        fixture.open();
        return fixture;
    }

    /** Starts a new process on the disk as it is. */
    public void open() throws IOException {
        long uptimeNanos = threads == null ? 0 : threads.nanos();
        threads = new SimulatedThreads(random.nextLong());
        threads.advance(Duration.ofNanos(uptimeNanos));
        machine = threads.machineWith(new InterleavingDisk(disk, () -> duringSync.run()));
        store = new LogStore(machine, FOLDER, settings, allocator);
    }

    /** Ends the process where it stands, and then cuts the power or leaves the page cache as it is. */
    public void crash(boolean powerCut) throws IOException {
        machine.outage().declare("The process is gone.", new IOException()); // So closing only frees memory.
        close();
        if (powerCut) {
            disk.powerCut();
        } else {
            disk.kill();
        }
    }

    public void close() throws IOException {
        LogStore closing = store;
        store = null;
        if (closing != null) {
            closing.close();
        }
    }

    public void restart() throws IOException {
        close();
        open();
    }

    public Log orders() {
        return store.open(ORDERS);
    }

    /** Appends and commits a batch, and returns its bytes. */
    public ByteBuffer append(Log log, RollPolicy roll, BatchBuilder builder) {
        ByteBuffer bytes = builder.build();
        BatchView batch = new BatchView().wrap(bytes, 0);
        batch.assignBaseOffset(log.view().endOffset());
        log.append(batch, roll, threads.millis(), () -> {});
        store.commit();
        threads.runUntilIdle();
        return bytes;
    }

    public List<ByteBuffer> append(int batchCount, int valueBytes, RollPolicy roll) {
        List<ByteBuffer> batches = new ArrayList<>();
        for (int count = 0; count < batchCount; count++) {
            batches.add(append(orders(), roll, new BatchBuilder().add(count, null, randomBytes(valueBytes))));
        }
        return batches;
    }

    public byte[] randomBytes(int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }

    /** Every batch from the one that holds the start offset. */
    public static List<ByteBuffer> readAll(Log log) throws IOException {
        LogView view = log.view();
        List<ByteBuffer> batches = new ArrayList<>();
        for (long offset = view.startOffset(); offset < view.endOffset(); ) {
            Slice slice = view.read(offset, view.endOffset(), 20_000, true);
            batches.addAll(batchesOf(slice));
            offset = slice.endOffset();
        }
        return batches;
    }

    public static List<ByteBuffer> batchesOf(Slice slice) throws IOException {
        ByteBuf buffer = Unpooled.buffer();
        slice.copyTo(buffer);
        byte[] bytes = ByteBufUtil.getBytes(buffer);
        List<ByteBuffer> batches = new ArrayList<>();
        for (int at = 0; at < bytes.length; ) {
            int size = new BatchView().wrap(ByteBuffer.wrap(bytes), at).sizeInBytes();
            batches.add(ByteBuffer.wrap(Arrays.copyOfRange(bytes, at, at + size)));
            at += size;
        }
        return batches;
    }

    public List<Path> filesOf(LogId log, String suffix) throws IOException {
        return disk.list(new StoragePaths(FOLDER).partitions().resolve(log.folderName())).stream()
                .filter(file -> file.toString().endsWith(suffix))
                .toList();
    }

    public byte[] bytesOf(Path file) throws IOException {
        return ByteBufUtil.getBytes(Unpooled.wrappedBuffer(disk.readAll(file)));
    }

    /** Changes a file behind the store's back. */
    public void rewrite(Path file, UnaryOperator<byte[]> change) throws IOException {
        byte[] changed = change.apply(bytesOf(file));
        try (DiskFile opened = disk.open(file, Disk.Mode.EXISTING)) {
            opened.truncate(0);
            opened.write(ByteBuffer.wrap(changed), 0);
            opened.sync();
        }
    }

    public void flipBit(Path file, int position) throws IOException {
        rewrite(file, bytes -> {
            bytes[position] ^= 4;
            return bytes;
        });
    }
}
