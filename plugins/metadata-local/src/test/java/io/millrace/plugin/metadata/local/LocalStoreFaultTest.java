package io.millrace.plugin.metadata.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.millrace.spi.disk.Disk;
import io.millrace.spi.disk.DiskFile;
import io.millrace.spi.metadata.Entry;
import io.millrace.spi.metadata.MetadataStore;
import io.millrace.spi.metadata.Snapshot;
import io.millrace.spi.metadata.StoreContext;
import io.millrace.spi.metadata.StoreException;
import io.millrace.spi.metadata.StoreException.Kind;
import io.millrace.spi.metadata.Transaction;
import io.millrace.spi.metadata.Watcher;
import io.millrace.spi.metadata.Write;
import io.millrace.testkit.SimulatedDisk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Test;

class LocalStoreFaultTest {
    private static final Path FOLDER = Path.of("/metadata");
    private static final Path FILE = FOLDER.resolve(CommitFile.NAME);
    private static final int SLACK_BYTES = 1000;
    private static final int OVERHEAD_BYTES = FileFormat.COMMITS_AT + CommitFile.RESERVE_BYTES;

    private SimulatedDisk disk = new SimulatedDisk(1);

    @Test
    void aCrashAtAnyWriteOrSyncKeepsEveryAcknowledgedCommitAndNoPartOfAnother() throws IOException {
        for (int seed = 0; seed < 12; seed++) {
            boolean crashed = true;
            for (int crashPoint = 0; crashed; crashPoint++) {
                var history = new History(seed * 1000L + crashPoint);
                disk.crashAfter(crashPoint);
                history.runUntilFault(20);
                crashed = disk.hasCrashed();
                history.endProcess();
                history.checkRecoveryThroughFurtherCrashes();
            }
        }
    }

    @Test
    void s4AFailedSyncAnywhereLosesNothingAcknowledgedEvenIfThePowerFailsOnlyLater() throws IOException {
        for (int seed = 0; seed < 12; seed++) {
            for (int syncs = 0; syncs < 50; syncs++) {
                var history = new History(seed * 1000L + syncs);
                disk.failSyncAfter(syncs);
                history.runUntilFault(20);
                disk.kill();
                history.checkRecoveryThroughFurtherCrashes();
            }
        }
    }

    @Test
    void s4AFailedSyncIsFinalAndReachesTheWatchersOnce() throws IOException {
        MetadataStore store = open();
        List<StoreException> failures = new ArrayList<>();
        store.watch(new Watcher() {
            @Override
            public void onSnapshot(Snapshot snapshot) {}

            @Override
            public void onCommit(long revision, List<Write> writes) {
                throw new AssertionError("nothing was committed");
            }

            @Override
            public void onFailure(StoreException failure) {
                failures.add(failure);
            }
        });
        disk.failSyncAfter(0);

        assertThat(failureOf(put(store, "a", 10)).kind()).isEqualTo(Kind.OUTCOME_UNKNOWN);
        int operations = disk.operationCount();
        assertThat(failureOf(put(store, "a", 10)).kind()).isEqualTo(Kind.NOT_APPLIED);
        assertThat(failureOf(store.read(""))).hasMessageContaining("restart the node");
        assertThat(disk.operationCount()).isEqualTo(operations);
        assertThat(failures).hasSize(1);
    }

    @Test
    void s5AFullDiskFailsOnlyThatCommit() throws IOException {
        MetadataStore store = open();
        put(store, "before", 100).join();
        disk.setCapacity(disk.usedBytes() + 300);

        StoreException failure = failureOf(put(store, "large", 400));
        assertThat(failure.kind()).isEqualTo(Kind.NOT_APPLIED);
        assertThat(failure).hasMessageContaining(FILE + ": No space left on device");
        put(store, "small", 10).join();
        disk.powerCut();

        assertThat(contents().entries()).extracting(Entry::key).containsExactly("before", "small");
    }

    @Test
    void s5ACommitThatDeletesSucceedsOnAFullDisk() throws IOException {
        MetadataStore store = open();
        put(store, "topic", 100).join();
        disk.setCapacity(disk.usedBytes());
        List<Write> deletion = List.of(Write.delete("topic"), Write.put("tombstone", ByteBuffer.allocate(100)));

        assertThat(failureOf(put(store, "other", 1)).kind()).isEqualTo(Kind.NOT_APPLIED);
        store.commit(new Transaction(List.of(), deletion)).join();
        disk.powerCut();

        assertThat(contents().entries()).extracting(Entry::key).containsExactly("tombstone");
    }

    @Test
    void s5CommitsGoOnWithoutRoomForASnapshotWhichIsMadeOnceThereIs() throws IOException {
        MetadataStore store = open();
        disk.setCapacity(OVERHEAD_BYTES + 6000);
        for (int i = 0; i < 40; i++) {
            put(store, "key", 100).join();
        }
        assertThat(disk.list(FOLDER)).containsExactly(FILE);
        assertThat(disk.usedBytes()).isGreaterThan(OVERHEAD_BYTES + 4000);

        disk.setCapacity(1 << 20);
        for (int i = 0; i < 1000; i++) {
            put(store, "key", 100).join();
        }
        assertThat(disk.usedBytes()).isLessThan(OVERHEAD_BYTES + 2 * SLACK_BYTES);
        store.close();
        assertThat(contents().revision()).isEqualTo(1040);
        assertThat(disk.openFileCount()).isZero();
    }

    @Test
    void aSnapshotKeepsTheRevisionOfACommitThatOnlyDeleted() throws IOException {
        MetadataStore store = open();
        put(store, "key", 2 * SLACK_BYTES).join();
        store.commit(new Transaction(List.of(), List.of(Write.delete("key")))).join();

        assertThat(disk.usedBytes()).isEqualTo(OVERHEAD_BYTES + FileFormat.COMMIT_OVERHEAD_BYTES);
        assertThat(contents()).isEqualTo(new Snapshot(2, List.of()));
    }

    @Test
    void s1GarbageAfterTheLastCommitIsIgnoredAndWrittenOver() throws IOException {
        Snapshot committed = writeTwoCommits();
        try (DiskFile file = disk.open(FILE, Disk.Mode.EXISTING)) {
            file.write(ByteBuffer.wrap(new byte[] {1, 2, 3, 4, 5, 6, 7, 8, 9}), committedEnd());
        }

        assertThat(contents()).isEqualTo(committed);
        put(open(), "next", 1).join();
        assertThat(contents().entries()).extracting(Entry::key).containsExactly("first", "last", "next");
    }

    @Test
    void s2AFlippedBitInAnyCommitEvenTheLastIsRefusedUntouched() throws IOException {
        writeTwoCommits();
        for (int at = FileFormat.COMMITS_AT; at < committedEnd(); at++) {
            flipBit(at);
            assertRefusedUntouched(FILE + " is damaged: the commit at byte");
            flipBit(at);
        }
    }

    @Test
    void s2AFileCutShortAnywhereIsRefusedUntouched() throws IOException {
        writeTwoCommits();
        try (DiskFile file = disk.open(FILE, Disk.Mode.EXISTING)) {
            for (long size = committedEnd() - 1; size >= 0; size -= size > FileFormat.COMMITS_AT ? 1 : 64) {
                file.truncate(size);
                assertRefusedUntouched(FILE + " is damaged");
            }
        }
    }

    @Test
    void s2OneDamagedEndMarkIsRepairedButTwoAreRefused() throws IOException {
        Snapshot committed = writeTwoCommits();
        for (int at : FileFormat.END_MARKS_AT) {
            flipBit(at);
            assertThat(contents()).isEqualTo(committed);
        }
        for (int at : FileFormat.END_MARKS_AT) {
            flipBit(at);
        }
        assertRefusedUntouched("its header is unreadable");
    }

    @Test
    void aNewerFormatIsRefusedUntouched() throws IOException {
        writeTwoCommits();
        try (DiskFile file = disk.open(FILE, Disk.Mode.EXISTING)) {
            file.write(ByteBuffer.allocate(4).putInt(0, FileFormat.VERSION + 1), FileFormat.VERSION_AT);
        }

        assertRefusedUntouched("has format version 2, but this Millrace reads only up to version 1");
    }

    /** Random commits on a new disk, and the states in which a restart may find them. */
    private final class History {
        private final long seed;
        private final Random random;
        private Snapshot acknowledged = new Snapshot(0, List.of());
        private Snapshot inDoubt = acknowledged;

        History(long seed) {
            this.seed = seed;
            random = new Random(seed);
            disk = new SimulatedDisk(seed);
        }

        /** Restarts the store, checks what it holds, and commits until done or stopped by a fault. */
        void runUntilFault(int commits) {
            try {
                MetadataStore store = open();
                acknowledged = checked(store.read("").join());
                inDoubt = acknowledged;
                for (int i = 0; i < commits; i++) {
                    List<Write> writes = List.of(randomWrite("a"), randomWrite("b"));
                    inDoubt = after(writes);
                    store.commit(new Transaction(List.of(), writes)).join();
                    acknowledged = inDoubt;
                }
            } catch (IOException | CompletionException fault) {
                assertThat(fault).as("seed %d", seed).hasMessageFindingMatch("simulated crash|Input/output error");
            }
        }

        void endProcess() {
            if (random.nextBoolean()) {
                disk.powerCut();
            } else {
                disk.kill();
            }
        }

        void checkRecoveryThroughFurtherCrashes() throws IOException {
            for (int restart = 0; restart < 3; restart++) {
                disk.crashAfter(random.nextInt(16));
                runUntilFault(random.nextInt(3));
                endProcess();
            }
            disk.powerCut();
            checked(contents());
        }

        private Snapshot checked(Snapshot found) {
            assertThat(found).as("seed %d", seed).isIn(acknowledged, inDoubt);
            return found;
        }

        private Write randomWrite(String prefix) {
            byte[] value = new byte[random.nextInt(700)];
            random.nextBytes(value);
            return new Write(prefix + random.nextInt(2), random.nextInt(4) == 0 ? null : ByteBuffer.wrap(value));
        }

        private Snapshot after(List<Write> writes) {
            long revision = acknowledged.revision() + 1;
            Map<String, Entry> entries = new TreeMap<>();
            acknowledged.entries().forEach(entry -> entries.put(entry.key(), entry));
            for (Write write : writes) {
                entries.compute(
                        write.key(),
                        (key, old) -> write.value() == null ? null : new Entry(key, write.value(), revision));
            }
            return new Snapshot(revision, List.copyOf(entries.values()));
        }
    }

    private MetadataStore open() throws IOException {
        return new LocalStore(new StoreContext(1, FOLDER, disk, Runnable::run), SLACK_BYTES);
    }

    private Snapshot contents() throws IOException {
        try (MetadataStore store = open()) {
            return store.read("").join();
        }
    }

    private Snapshot writeTwoCommits() throws IOException {
        try (MetadataStore store = open()) {
            put(store, "first", 20).join();
            put(store, "last", 20).join();
            return store.read("").join();
        }
    }

    private long committedEnd() {
        return disk.usedBytes() - CommitFile.RESERVE_BYTES;
    }

    private void flipBit(int at) throws IOException {
        byte flipped = (byte) (disk.readAll(FILE).get(at) ^ (1 << (at % 8)));
        try (DiskFile file = disk.open(FILE, Disk.Mode.EXISTING)) {
            file.write(ByteBuffer.wrap(new byte[] {flipped}), at);
        }
    }

    private void assertRefusedUntouched(String message) {
        int operations = disk.operationCount();
        int openFiles = disk.openFileCount();
        assertThatIOException().isThrownBy(this::open).withMessageContaining(message);
        assertThat(disk.operationCount()).isEqualTo(operations);
        assertThat(disk.openFileCount()).isEqualTo(openFiles);
    }

    private static CompletableFuture<Long> put(MetadataStore store, String key, int valueBytes) {
        return store.commit(new Transaction(List.of(), List.of(Write.put(key, ByteBuffer.allocate(valueBytes)))));
    }

    private static StoreException failureOf(CompletableFuture<?> call) {
        return (StoreException) catchThrowable(call::join).getCause();
    }
}
