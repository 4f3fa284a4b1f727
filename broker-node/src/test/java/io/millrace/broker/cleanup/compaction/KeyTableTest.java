package io.millrace.broker.cleanup.compaction;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KeyTableTest {
    private static byte[] entry(String key, long rank, long ordinal) {
        byte[] keyBytes = key.getBytes(UTF_8);
        byte[] entry = new byte[Entries.HEADER_BYTES + keyBytes.length];
        Entries.writeHeader(entry, 0, keyBytes.length, rank, ordinal);
        System.arraycopy(keyBytes, 0, entry, Entries.HEADER_BYTES, keyBytes.length);
        return entry;
    }

    @Test
    void keysWithTheSameHashStayApart() {
        var table = new KeyTable(1 << 20);
        for (int key = 0; key < 1000; key++) {
            assertThat(table.offer(entry("k" + key, 0, key), 0, 42)).isEqualTo(KeyTable.ADDED);
        }
        for (int key = 0; key < 1000; key++) {
            assertThat(table.offer(entry("k" + key, 0, 1000 + key), 0, 42)).isEqualTo(key);
        }
    }

    @Test
    void aKeysHashDependsOnAllOfItAndOnNothingElse() {
        for (int length = 0; length < 40; length++) {
            String key = "k".repeat(length);
            assertThat(Entries.hashOfKey(entry(key, 1, 2), 0, 7))
                    .isEqualTo(Entries.hashOfKey(entry(key, -1, -2), 0, 7));
            assertThat(IntStream.range(0, length)
                            .mapToObj(at -> key.substring(0, at) + "x" + key.substring(at + 1))
                            .map(changed -> Entries.hashOfKey(entry(changed, 1, 2), 0, 7)))
                    .doesNotHaveDuplicates();
        }
    }
}
