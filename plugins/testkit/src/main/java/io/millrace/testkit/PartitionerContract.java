package io.millrace.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.spi.partitioner.Partitioner;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What every {@link Partitioner} must do. Extend it in the plugin's tests. */
@Timeout(60)
public abstract class PartitionerContract {
    protected static final String TOPIC = "orders";
    private static final int PARTITIONS = 12;

    protected abstract Partitioner partitioner();

    /** Override it to return false if a key need not always go to the same partition. */
    protected boolean keepsKeysTogether() {
        return true;
    }

    /** The same random keys each time, of 1 to 40 bytes. */
    protected static List<byte[]> keys(int count) {
        var random = new Random(1);
        List<byte[]> keys = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            byte[] key = new byte[1 + random.nextInt(40)];
            random.nextBytes(key);
            keys.add(key);
        }
        return keys;
    }

    @Test
    final void staysInRangeForAnyKeyAndCount() {
        Partitioner partitioner = partitioner();
        for (int count : new int[] {1, 2, 3, PARTITIONS, 1_000, Integer.MAX_VALUE}) {
            assertThat(partitioner.partition(TOPIC, null, count)).isBetween(Partitioner.ANY, count - 1);
            assertThat(partitioner.partition(TOPIC, ByteBuffer.allocate(0), count))
                    .isBetween(Partitioner.ANY, count - 1);
            for (byte[] key : keys(500)) {
                assertThat(partitioner.partition(TOPIC, ByteBuffer.wrap(key), count))
                        .isBetween(Partitioner.ANY, count - 1);
            }
        }
    }

    @Test
    final void leavesTheKeysBytesAlone() {
        for (byte[] key : keys(100)) {
            ByteBuffer buffer = ByteBuffer.wrap(key.clone());
            partitioner().partition(TOPIC, buffer, PARTITIONS);
            assertThat(buffer.array()).isEqualTo(key);
        }
    }

    @Test
    final void givesAKeyTheSamePartitionOnAnyThreadAndWhereverItLiesInABuffer() throws Exception {
        Partitioner shared = partitioner();
        List<byte[]> keys = keys(20);
        int[] expected = keys.stream()
                .mapToInt(key -> partitioner().partition(TOPIC, ByteBuffer.wrap(key), PARTITIONS))
                .toArray();

        ManyThreads.repeat(() -> {
            for (int i = 0; i < expected.length; i++) {
                byte[] key = keys.get(i);
                ByteBuffer buffer = ByteBuffer.allocate(64)
                        .slice(1, 60)
                        .put(2, key)
                        .position(2)
                        .limit(2 + key.length);
                int partition = shared.partition(TOPIC, buffer, PARTITIONS);
                assertThat(partition).isBetween(Partitioner.ANY, PARTITIONS - 1);
                if (keepsKeysTogether()) {
                    assertThat(partition).isEqualTo(expected[i]);
                }
            }
        });
    }
}
