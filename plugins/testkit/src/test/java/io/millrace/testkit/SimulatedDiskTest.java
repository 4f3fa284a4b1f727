package io.millrace.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.spi.disk.Disk;
import io.millrace.spi.disk.Disk.Mode;
import io.millrace.spi.disk.DiskFile;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.SyncFailedException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulatedDiskTest {
    private static final Path FOLDER = Path.of("/data");
    private static final Path FILE = FOLDER.resolve("file");
    private static final int SECTOR = 512;

    private interface Scenario {
        String run(SimulatedDisk disk) throws IOException;
    }

    @Test
    void readsBackWhatARealDiskDoes(@TempDir Path realFolder) throws IOException {
        SimulatedDisk disk = diskHolding("", 1);
        var random = new Random(1);
        try (DiskFile simulated = disk.open(FILE, Mode.EXISTING);
                DiskFile real = Disk.local().open(realFolder.resolve("file"), Mode.CREATE)) {
            for (int step = 0; step < 1000; step++) {
                byte[] bytes = new byte[random.nextInt(1500)];
                random.nextBytes(bytes);
                int position = random.nextInt(4000);
                for (DiskFile file : List.of(simulated, real)) {
                    if (step % 5 == 0) {
                        file.truncate(position);
                    } else {
                        file.write(ByteBuffer.wrap(bytes), position);
                    }
                }
                assertThat(disk.readAll(FILE)).isEqualTo(Disk.local().readAll(realFolder.resolve("file")));
            }
            simulated.sync();
        }
        disk.powerCut();
        assertThat(disk.readAll(FILE)).isEqualTo(Disk.local().readAll(realFolder.resolve("file")));
    }

    @Test
    void aPowerCutKeepsAnySubsetOfOverwrittenSectors() throws IOException {
        List<String> outcomes = outcomes("o".repeat(3 * SECTOR), disk -> {
            disk.open(FILE, Mode.EXISTING).write(bytes("n".repeat(3 * SECTOR)), 0);
            disk.powerCut();
            return contents(disk).replaceAll("(.)\\1{511}", "$1");
        });

        assertThat(outcomes).containsOnly("ooo", "oon", "ono", "onn", "noo", "non", "nno", "nnn");
    }

    @Test
    void anAppendMayVanishBeCutShortOrLeaveZerosButNeverHarmsSyncedBytes() throws IOException {
        List<String> outcomes = outcomes("old", disk -> {
            disk.open(FILE, Mode.EXISTING).write(bytes("new"), 3);
            disk.powerCut();
            return contents(disk);
        });

        assertThat(outcomes).contains("old", "oldnew", "old\0\0\0").allMatch(text -> text.startsWith("old"));
        assertThat(outcomes).containsAnyOf("oldn", "oldne");
    }

    @Test
    void anUnsyncedRenameHappensWholeOrNotAtAll() throws IOException {
        List<String> outcomes = outcomes("old", disk -> {
            disk.rename(FILE, FOLDER.resolve("renamed"));
            disk.open(FILE, Mode.CREATE);
            disk.powerCut();
            return disk.list(FOLDER) + " hold " + disk.usedBytes();
        });

        assertThat(outcomes)
                .containsOnly("[/data/file] hold 3", "[/data/renamed] hold 3", "[/data/file, /data/renamed] hold 3");
    }

    @Test
    void anUnsyncedDeletionMayBeUndone() throws IOException {
        assertThat(outcomes("old", disk -> {
                    disk.delete(FILE);
                    disk.powerCut();
                    return disk.exists(FILE) ? contents(disk) : "gone";
                }))
                .containsOnly("old", "gone");
    }

    @Test
    void aDurableReplacementIsAtomicAtEveryCrashPoint() throws IOException {
        var random = new Random(2);
        assertThat(outcomes("old", disk -> {
                    disk.crashAfter(random.nextInt(6));
                    assertThatIOException().isThrownBy(() -> disk.replaceDurably(FILE, bytes("newer")));
                    assertThat(disk.hasCrashed()).isTrue();
                    assertThatIOException().isThrownBy(() -> disk.list(FOLDER));
                    disk.powerCut();
                    return contents(disk);
                }))
                .containsOnly("old", "newer");
    }

    @Test
    void theSameSeedGivesTheSameOutcome() throws IOException {
        Scenario scenario = disk -> {
            disk.open(FILE, Mode.EXISTING).write(bytes("n".repeat(20 * SECTOR)), 0);
            disk.powerCut();
            return contents(disk);
        };

        assertThat(outcomes("old", scenario)).isEqualTo(outcomes("old", scenario));
    }

    @Test
    void aKillKeepsWritesUnsyncedAndEndsHandlesAndLocks() throws IOException {
        assertThat(outcomes("old", disk -> {
                    DiskFile file = disk.open(FILE, Mode.EXISTING);
                    Closeable deadLock = disk.tryLock(FILE).orElseThrow();
                    file.write(bytes("new"), 0);
                    disk.kill();

                    assertThatThrownBy(file::sync).isInstanceOf(ClosedChannelException.class);
                    assertThat(disk.openFileCount()).isZero();
                    assertThat(disk.tryLock(FILE)).isPresent();
                    deadLock.close();
                    assertThat(disk.tryLock(FILE)).isEmpty();
                    assertThat(contents(disk)).isEqualTo("new");
                    disk.powerCut();
                    return contents(disk);
                }))
                .containsOnly("old", "new");
    }

    @Test
    void aFailedSyncDropsItsDataThoughReadsAndLaterSyncsSucceed() throws IOException {
        assertThat(outcomes("old", disk -> {
                    DiskFile file = disk.open(FILE, Mode.EXISTING);
                    disk.failSyncAfter(1);
                    file.sync();
                    file.write(bytes("new"), 0);
                    assertThatThrownBy(file::sync).isInstanceOf(SyncFailedException.class);
                    file.sync();
                    assertThat(contents(disk)).isEqualTo("new");
                    disk.powerCut();
                    return contents(disk);
                }))
                .containsOnly("old");
    }

    @Test
    void aFullDiskTakesPartOfAnAppendAndAllOfAnOverwrite() throws IOException {
        SimulatedDisk disk = diskHolding("old", 1);
        disk.setCapacity(5);
        DiskFile file = disk.open(FILE, Mode.EXISTING);

        assertThatIOException().isThrownBy(() -> file.write(bytes("1234"), 3)).withMessage("No space left on device");
        file.write(bytes("new"), 0);

        assertThat(contents(disk)).isEqualTo("new12");
        assertThat(disk.space(FOLDER)).isEqualTo(new Disk.Space(5, 0));
    }

    @Test
    void uncachedWritesMustBeWholeBlocks() throws IOException {
        DiskFile file = diskHolding("", 1).open(FILE, Mode.UNCACHED);

        file.write(ByteBuffer.allocate(Disk.BLOCK_BYTES), Disk.BLOCK_BYTES);
        assertThatIllegalArgumentException().isThrownBy(() -> file.write(ByteBuffer.allocate(SECTOR), 0));
        assertThatIllegalArgumentException().isThrownBy(() -> file.write(ByteBuffer.allocate(Disk.BLOCK_BYTES), 1));
    }

    @Test
    void theChannelTransfersARangeAndClosesWithTheFile() throws IOException {
        SimulatedDisk disk = diskHolding("abcdef", 1);
        var received = new ByteArrayOutputStream();
        DiskFile file = disk.open(FILE, Mode.EXISTING);

        assertThat(file.channel().transferTo(2, 100, Channels.newChannel(received)))
                .isEqualTo(4);
        assertThat(received.toString(ISO_8859_1)).isEqualTo("cdef");
        assertThat(disk.openFileCount()).isOne();
        file.close();
        assertThat(file.channel().isOpen()).isFalse();
        assertThat(disk.openFileCount()).isZero();
    }

    private static List<String> outcomes(String durableContents, Scenario scenario) throws IOException {
        List<String> outcomes = new ArrayList<>();
        for (int seed = 0; seed < 400; seed++) {
            outcomes.add(scenario.run(diskHolding(durableContents, seed)));
        }
        return outcomes;
    }

    private static SimulatedDisk diskHolding(String contents, long seed) throws IOException {
        var disk = new SimulatedDisk(seed);
        disk.createFoldersDurably(FOLDER);
        disk.replaceDurably(FILE, bytes(contents));
        return disk;
    }

    private static ByteBuffer bytes(String text) {
        return ByteBuffer.wrap(text.getBytes(ISO_8859_1));
    }

    private static String contents(Disk disk) throws IOException {
        return ISO_8859_1.decode(disk.readAll(FILE)).toString();
    }
}
