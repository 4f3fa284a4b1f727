package io.millrace.plugin.partitioners;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.spi.partitioner.Partitioner;
import io.millrace.testkit.MapSettings;
import io.millrace.testkit.PartitionerContract;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.internals.BuiltInPartitioner;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionersTest {
    private static Partitioner named(String name) {
        return MapSettings.create(new PartitionersPlugin().partitioners(), name, Map.of());
    }

    @ParameterizedTest
    @ValueSource(strings = {"murmur2", "crc32", "consistent-hash"})
    void leavesARecordWithoutAKeyToTheProducer(String name) {
        assertThat(named(name).partition("orders", null, 3)).isEqualTo(Partitioner.ANY);
    }

    @Nested
    class Murmur extends PartitionerContract {
        @Override
        protected Partitioner partitioner() {
            return named("murmur2");
        }

        @Test
        void k2GivesEveryKeyKafkasPartitionAlsoAnEmptyOne() {
            Partitioner partitioner = partitioner();
            List<byte[]> keys = new ArrayList<>(keys(20_000));
            keys.add(new byte[0]);
            for (int count : new int[] {1, 7, 24, Integer.MAX_VALUE}) {
                for (byte[] key : keys) {
                    assertThat(partitioner.partition(TOPIC, ByteBuffer.wrap(key), count))
                            .isEqualTo(BuiltInPartitioner.partitionForKey(key, count));
                }
            }
        }
    }

    @Nested
    class Crc extends PartitionerContract {
        @Override
        protected Partitioner partitioner() {
            return named("crc32");
        }

        // The first row is CRC-32's published check value, 0xcbf43926, whose top bit is set. The rest are from kcat.
        @ParameterizedTest
        @CsvSource({"123456789, 1000, 262", "a, 4, 3", "key, 4, 1", "order-17, 4, 0", "user-42, 4, 3"})
        void givesAKeyLibrdkafkasPartition(String key, int count, int expected) {
            assertThat(partitioner().partition(TOPIC, ByteBuffer.wrap(key.getBytes(UTF_8)), count))
                    .isEqualTo(expected);
        }

        @Test
        void takesAnEmptyKeyForNone() {
            assertThat(partitioner().partition(TOPIC, ByteBuffer.allocate(0), 3))
                    .isEqualTo(Partitioner.ANY);
        }
    }

    @Nested
    class ConsistentHash extends PartitionerContract {
        private static final int KEYS = 20_000;

        @Override
        protected Partitioner partitioner() {
            return named("consistent-hash");
        }

        @Test
        void growthMovesOnlyTheNewPartitionsShareAndOnlyToThem() {
            int[] before = assign(10);
            int[] after = assign(12);

            int[] movedTo = IntStream.range(0, KEYS)
                    .filter(i -> before[i] != after[i])
                    .map(i -> after[i])
                    .toArray();

            assertThat(movedTo).containsOnly(10, 11).hasSizeBetween(KEYS * 15 / 100, KEYS * 18 / 100);
        }

        @Test
        void spreadsSimilarKeysEvenly() {
            int[] sizes = new int[10];
            Arrays.stream(assign(sizes.length)).forEach(partition -> sizes[partition]++);

            assertThat(Arrays.stream(sizes)).allMatch(size -> Math.abs(size - KEYS / 10) < KEYS / 100);
        }

        private int[] assign(int count) {
            Partitioner partitioner = partitioner();
            return IntStream.range(0, KEYS)
                    .map(i -> partitioner.partition(TOPIC, ByteBuffer.wrap(("user-" + i).getBytes(UTF_8)), count))
                    .toArray();
        }
    }

    @Nested
    class RoundRobin extends PartitionerContract {
        @Override
        protected Partitioner partitioner() {
            return named("org.apache.kafka.clients.producer.RoundRobinPartitioner");
        }

        @Override
        protected boolean keepsKeysTogether() {
            return false;
        }

        @Test
        void takesTurnsWithinEachTopicWhateverTheKey() {
            Partitioner partitioner = partitioner();
            int first = partitioner.partition(TOPIC, null, 4);
            for (int turn = 1; turn < 10; turn++) {
                partitioner.partition("other", null, 4);
                assertThat(partitioner.partition(TOPIC, ByteBuffer.allocate(1), 4))
                        .isEqualTo((first + turn) % 4);
            }
        }
    }
}
