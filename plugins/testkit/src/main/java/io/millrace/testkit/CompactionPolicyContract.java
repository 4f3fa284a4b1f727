package io.millrace.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.millrace.spi.cleanup.CompactionPolicy;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What the broker relies on in a compaction policy. Extend it, and return yours. */
public abstract class CompactionPolicyContract {
    private static final int SEEDS = 2000;

    /** A new instance each time. */
    protected abstract CompactionPolicy policy();

    private static SampleCandidate record(long seed) {
        var random = new Random(seed);
        byte[] header = bytes(random);
        boolean hasHeaders = random.nextBoolean();
        return new SampleCandidate(
                seed, bytes(random), random.nextBoolean() ? null : bytes(random), name -> hasHeaders ? header : null);
    }

    private static byte[] bytes(Random random) {
        byte[] bytes = new byte[random.nextInt(24)];
        random.nextBytes(bytes);
        return bytes;
    }

    /** Any producer can send any bytes, and one record that it throws on would stop the cleanup of the whole topic. */
    @Test
    void ranksAnyRecordAndTheSameWhateverItSawBefore() {
        CompactionPolicy experienced = policy();
        for (int seed = 0; seed < SEEDS; seed++) {
            assertEquals(policy().rank(record(seed)), experienced.rank(record(seed)), "Seed " + seed);
        }
    }
}
