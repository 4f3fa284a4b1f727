package io.millrace.testkit;

import java.io.IOException;
import java.util.function.IntConsumer;
import java.util.random.RandomGenerator;

/** Counts a disk's operations and decides which of them fail. Guarded by the disk's lock. */
final class Faults {
    private static final int NEVER = -1;

    private final RandomGenerator random;
    private int operationCount;
    private int operationsBeforeCrash = NEVER;
    private int syncsBeforeFailure = NEVER;
    private boolean crashed;

    Faults(RandomGenerator random) {
        this.random = random;
    }

    void crashAfter(int operations) {
        operationsBeforeCrash = operations;
    }

    void failSyncAfter(int syncs) {
        syncsBeforeFailure = syncs;
    }

    int operationCount() {
        return operationCount;
    }

    boolean hasCrashed() {
        return crashed;
    }

    void clear() {
        operationsBeforeCrash = NEVER;
        syncsBeforeFailure = NEVER;
        crashed = false;
    }

    void checkRunning() throws IOException {
        if (crashed) {
            throw new IOException("simulated crash");
        }
    }

    /** Runs an operation of so many units of work, or, if it is the one to crash, some of them. */
    void perform(int units, IntConsumer operation) throws IOException {
        checkRunning();
        operationCount++;
        crashed = operationsBeforeCrash != NEVER && operationsBeforeCrash-- == 0;
        operation.accept(crashed ? random.nextInt(units + 1) : units);
        checkRunning();
    }

    void performAtomically(Runnable operation) throws IOException {
        perform(1, units -> {
            if (units == 1) {
                operation.run();
            }
        });
    }

    /** Counts a sync, and says whether it may go ahead. */
    boolean allowSync() throws IOException {
        performAtomically(() -> {});
        return syncsBeforeFailure == NEVER || syncsBeforeFailure-- != 0;
    }
}
