package io.millrace.benchmarks.rig;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** A stock consumer, in no group, that reads a ledger's topic from its start. One thread at a time. */
public final class Reader implements AutoCloseable {
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(30);

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Ledger ledger;

    Reader(String address, Ledger ledger) {
        this.ledger = ledger;
        consumer = new KafkaConsumer<>(
                ClientSettings.of(address), new ByteArrayDeserializer(), new ByteArrayDeserializer());
        List<TopicPartition> partitions = IntStream.range(0, ledger.partitions())
                .mapToObj(partition -> new TopicPartition(ledger.topic(), partition))
                .toList();
        consumer.assign(partitions);
        consumer.seekToBeginning(partitions);
        // Connects and looks the offsets up now, so that a timed read does not pay for it.
        consumer.position(partitions.get(0));
    }

    /** Hands over records as they arrive, until this many have. */
    public void read(long count, Consumer<ConsumerRecord<byte[], byte[]>> receiver) {
        for (long received = 0; received < count; ) {
            ConsumerRecords<byte[], byte[]> records = consumer.poll(LONGEST_SILENCE);
            if (records.isEmpty()) {
                throw new IllegalStateException("Topic %s gave %d of %d records, then nothing for %d s."
                        .formatted(ledger.topic(), received, count, LONGEST_SILENCE.toSeconds()));
            }
            records.forEach(receiver);
            received += records.count();
        }
    }

    void checkEveryRecord() {
        // Asked first: afterwards the question would queue behind a fetch that waits for more records.
        Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
        read(ledger.recordCount(), ledger::check);
        ends.forEach((partition, end) -> ledger.checkCount(partition.partition(), end));
    }

    @Override
    public void close() {
        consumer.close();
    }
}
