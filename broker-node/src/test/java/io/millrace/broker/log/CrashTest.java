package io.millrace.broker.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.broker.journal.SyncMode;
import java.io.IOException;
import java.io.SyncFailedException;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** No acknowledged record is lost, doubled or reordered, and nothing deleted returns. Run more with -Dseeds=N. */
class CrashTest {
    private static final int SEEDS = Integer.getInteger("seeds", 60);

    private interface Scenario {
        void run(StorageSimulation simulation) throws IOException;
    }

    private static void withSeed(long seed, SyncMode sync, String what, Scenario scenario) {
        try {
            var simulation = new StorageSimulation(seed, sync);
            scenario.run(simulation);
            simulation.stop();
            assertThat(simulation.fixture.threads.allClosed()).isTrue();
            assertThat(simulation.fixture.disk.openFileCount()).isZero();
            assertThat(simulation.fixture.allocator.metric().usedDirectMemory()).isZero();
        } catch (IOException | RuntimeException | AssertionError e) {
            throw new AssertionError("Seed %d, %s, %s".formatted(seed, sync, what), e);
        }
    }

    @ParameterizedTest
    @EnumSource
    void s1s4SurvivesAPowerCutOrAKillAtEveryDiskOperation(SyncMode sync) throws IOException {
        for (int seed = 0; seed <= SEEDS / 60; seed++) {
            var undisturbed = new StorageSimulation(seed, sync);
            int before = undisturbed.fixture.disk.operationCount();
            liveTwice(undisturbed);
            int operations = undisturbed.fixture.disk.operationCount() - before;
            assertThat(operations).isGreaterThan(100);

            for (int operation = 0; operation < 2 * operations; operation++) {
                int crashAt = operation / 2;
                boolean powerCut = operation % 2 == 0;
                withSeed(seed, sync, (powerCut ? "power cut at " : "kill at ") + crashAt, simulation -> {
                    simulation.fixture.disk.crashAfter(crashAt);
                    liveTwice(simulation);
                    simulation.crash(powerCut);
                    simulation.run(20);
                    simulation.settle();
                });
            }
        }
    }

    /** From the first start, through a clean stop, to the second. */
    private static void liveTwice(StorageSimulation simulation) throws IOException {
        for (int life = 0; life < 2 && !simulation.fixture.disk.hasCrashed(); life++) {
            simulation.run(120);
            if (!simulation.isDead()) {
                simulation.stop();
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void survivesCrashAfterCrashAlsoDuringRecovery(SyncMode sync) {
        for (int seed = 0; seed < SEEDS; seed++) {
            var random = new Random(seed);
            withSeed(seed, sync, "repeated crashes", simulation -> {
                for (int life = 0; life < 12; life++) {
                    simulation.fixture.disk.crashAfter(random.nextInt(random.nextBoolean() ? 30 : 400));
                    simulation.run(500);
                    simulation.crash(random.nextBoolean());
                }
                simulation.run(100);
                simulation.settle();
                assertThat(simulation.acknowledgedRecords()).isPositive();
            });
        }
    }

    @ParameterizedTest
    @EnumSource
    void s4StopsAtAFailedSyncAndTrustsNothingThatItCovered(SyncMode sync) {
        for (int seed = 0; seed < 2 * SEEDS; seed++) {
            int failingSync = seed % 60;
            withSeed(seed, sync, "failed sync " + failingSync, simulation -> {
                simulation.fixture.disk.failSyncAfter(failingSync);
                try {
                    simulation.run(100_000);
                    assertThat(simulation.fixture.machine.outage().isDeclared()).isTrue();
                    simulation.stop();
                } catch (SyncFailedException duringStart) {
                    assertThat(failingSync).isLessThan(10);
                }
                // The page cache still shows what the disk dropped, until the power goes.
                simulation.crash(false);
                simulation.run(60);
                simulation.crash(true);
                simulation.run(0);
            });
        }
    }

    @ParameterizedTest
    @EnumSource
    void s5RidesOutAFullDiskAndStartsAgainOnceThereIsSpace(SyncMode sync) {
        for (int seed = 0; seed < SEEDS; seed++) {
            int variant = seed % 3;
            int freeBytes = new Random(seed).nextInt(40_000);
            withSeed(seed, sync, "full disk", simulation -> {
                var disk = simulation.fixture.disk;
                simulation.run(variant * 40);
                disk.setCapacity(disk.usedBytes() + freeBytes);
                for (int step = 0; step < 600; step++) {
                    simulation.act();
                }
                assertThat(simulation.isDead()).isFalse();

                disk.setCapacity(1L << 40);
                if (variant > 0) {
                    simulation.crash(variant == 1);
                    simulation.run(20);
                }
                simulation.settle();
                simulation.stop();
                simulation.run(0);
            });
        }
    }
}
