package io.millrace.testkit;

import java.util.random.RandomGenerator;

/** A file or a folder, which knows both what readers see and what is durable. Guarded by the disk's lock. */
sealed interface Inode permits FileInode, FolderInode {
    long usedBytes();

    void sync();

    /** Falls back to what is durable, plus a random part of the rest. */
    void losePower(Survival survival);

    /** How much of one inode's unsynced state outlives a power cut. */
    record Survival(RandomGenerator random, Extent extent) {
        enum Extent {
            NOTHING,
            EVERYTHING,
            SOME
        }

        static Survival draw(RandomGenerator random) {
            return new Survival(
                    random,
                    switch (random.nextInt(6)) {
                        case 0 -> Extent.NOTHING;
                        case 1 -> Extent.EVERYTHING;
                        default -> Extent.SOME;
                    });
        }

        /** All or nothing holds for a whole folder; otherwise each entry has its own luck. */
        Survival ofEntry() {
            return extent == Extent.SOME ? draw(random) : this;
        }

        /** The chance of each single change. Often near 0 or 1, so that lone holes and lone survivors turn up. */
        double drawChance() {
            return switch (extent) {
                case NOTHING -> 0;
                case EVERYTHING -> 1;
                case SOME -> Math.pow(Math.sin(random.nextDouble(Math.PI / 2)), 2);
            };
        }

        /** A number from {@code none} to {@code all}, both included. */
        long drawBetween(long none, long all) {
            return switch (extent) {
                case NOTHING -> none;
                case EVERYTHING -> all;
                case SOME -> random.nextBoolean() ? all : random.nextLong(none, all + 1);
            };
        }
    }
}
