package io.millrace.consumer;

import io.millrace.spi.record.ConsumerRecord;
import io.millrace.spi.record.OffsetAndMetadata;
import io.millrace.spi.record.TopicPartition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one poll returned. Each partition's records are in order. It may be kept for any time, and is thread-safe. */
public final class ConsumerRecords<K, V> implements Iterable<ConsumerRecord<K, V>> {
    private final List<ConsumerRecord<K, V>> records;
    private volatile @Nullable Map<TopicPartition, List<ConsumerRecord<K, V>>> byPartition;

    /** @param records are kept, not copied, and read by index */
    public ConsumerRecords(List<ConsumerRecord<K, V>> records) {
        this.records = records;
    }

    public static <K, V> ConsumerRecords<K, V> empty() {
        return new ConsumerRecords<>(List.of());
    }

    public int count() {
        return records.size();
    }

    public boolean isEmpty() {
        return records.isEmpty();
    }

    public Set<TopicPartition> partitions() {
        return Collections.unmodifiableSet(byPartition().keySet());
    }

    public List<ConsumerRecord<K, V>> records(TopicPartition partition) {
        return Collections.unmodifiableList(byPartition().getOrDefault(partition, List.of()));
    }

    public Iterable<ConsumerRecord<K, V>> records(String topic) {
        return records.stream().filter(record -> record.topic().equals(topic)).toList();
    }

    /** What to commit once all of these records are processed. */
    public Map<TopicPartition, OffsetAndMetadata> nextOffsets() {
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        byPartition().forEach((partition, ofPartition) -> {
            ConsumerRecord<K, V> last = ofPartition.get(ofPartition.size() - 1);
            offsets.put(partition, new OffsetAndMetadata(last.offset() + 1, last.leaderEpoch(), ""));
        });
        return offsets;
    }

    @Override
    public Iterator<ConsumerRecord<K, V>> iterator() {
        // The JDK's read-only wrapper is shared by so much code that the compiler cannot see through it.
        return new Iterator<>() {
            private int index;

            @Override
            public boolean hasNext() {
                return index < records.size();
            }

            @Override
            public ConsumerRecord<K, V> next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return records.get(index++);
            }
        };
    }

    private Map<TopicPartition, List<ConsumerRecord<K, V>>> byPartition() {
        Map<TopicPartition, List<ConsumerRecord<K, V>>> sorted = byPartition;
        if (sorted == null) {
            sorted = new LinkedHashMap<>();
            for (ConsumerRecord<K, V> record : records) {
                sorted.computeIfAbsent(new TopicPartition(record.topic(), record.partition()), key -> new ArrayList<>())
                        .add(record);
            }
            byPartition = sorted;
        }
        return sorted;
    }
}
