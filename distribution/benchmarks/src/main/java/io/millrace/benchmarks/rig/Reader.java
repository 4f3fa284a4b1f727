package io.millrace.benchmarks.rig;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** A stock consumer, in no group, that reads a ledger's topic from its start. One thread at a time. */
public final class Reader implements AutoCloseable {
    static final Duration LONGEST_SILENCE = Duration.ofSeconds(30);

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Ledger ledger;

    Reader(String address, Map<String, ?> overrides, Ledger ledger) {
        this.ledger = ledger;
        consumer = new KafkaConsumer<>(
                ClientSettings.of(address, overrides), new ByteArrayDeserializer(), new ByteArrayDeserializer());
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
        pollUntil(count, ledger, () -> {
            ConsumerRecords<byte[], byte[]> records = consumer.poll(LONGEST_SILENCE);
            for (ConsumerRecord<byte[], byte[]> record : records) {
                receiver.accept(record);
            }
            return records.count();
        });
    }

    /** @param poll returns how many records it got */
    static void pollUntil(long count, Ledger ledger, IntSupplier poll) {
        for (long received = 0; received < count; ) {
            int polled = poll.getAsInt();
            if (polled == 0) {
                throw new IllegalStateException("Topic %s gave %d of %d records, then nothing for %d s."
                        .formatted(ledger.topic(), received, count, LONGEST_SILENCE.toSeconds()));
            }
            received += polled;
        }
    }

    void checkEveryRecord(Consumer<ConsumerRecord<byte[], byte[]>> observer) {
        // Asked first: afterwards the question would queue behind a fetch that waits for more records.
        Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
        read(ledger.recordCount(), observer.andThen(ledger::check));
        ends.forEach((partition, end) -> ledger.checkCount(partition.partition(), end));
    }

    @Override
    public void close() {
        consumer.close();
    }
}
