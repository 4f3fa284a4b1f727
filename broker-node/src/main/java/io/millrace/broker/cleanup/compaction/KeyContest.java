package io.millrace.broker.cleanup.compaction;

import java.io.IOException;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Finds the losers among the records of each key. Keys that do not fit in the table are dealt by hash into spill files,
 * each of which is then a smaller contest. So memory is fixed, and the log is read once however many keys it has.
 */
final class KeyContest {
    private static final int SPILL_FILE_BITS = 6;

    private final KeyTable table;
    private final SpillFolder folder;
    private final Losers losers;
    private final RandomGenerator random;
    private final Lookout lookout;
    private final long seed;
    private final @Nullable SpillFile[] spilled = new SpillFile[1 << SPILL_FILE_BITS];

    KeyContest(KeyTable table, SpillFolder folder, Losers losers, RandomGenerator random, Lookout lookout) {
        this.table = table;
        this.folder = folder;
        this.losers = losers;
        this.random = random;
        this.lookout = lookout;
        this.seed = random.nextLong();
    }

    /** Takes one of the {@link Entries}, in the order of the log. */
    void enter(byte[] bytes, int at) throws IOException {
        long hash = Entries.hashOfKey(bytes, at, seed);
        long loser = table.offer(bytes, at, (int) hash);
        if (loser == KeyTable.FULL) {
            spillFile((int) (hash >>> (Long.SIZE - SPILL_FILE_BITS))).add(bytes, at);
        } else if (loser != KeyTable.ADDED) {
            losers.add(loser);
        }
    }

    private SpillFile spillFile(int index) throws IOException {
        SpillFile file = spilled[index];
        if (file == null) {
            file = folder.create();
            spilled[index] = file;
        }
        return file;
    }

    /** Settles the keys that were spilled. */
    void finish() throws IOException {
        for (SpillFile file : spilled) {
            if (file != null) {
                file.finishWriting();
            }
        }
        for (SpillFile file : spilled) {
            if (file != null) {
                lookout.check();
                table.clear();
                var smaller = new KeyContest(table, folder, losers, random, lookout);
                file.drain(smaller::enter);
                smaller.finish();
            }
        }
    }
}
