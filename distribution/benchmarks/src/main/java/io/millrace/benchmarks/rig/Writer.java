package io.millrace.benchmarks.rig;

import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** A stock producer, idempotent and with {@code acks=all}, that writes a ledger's records. One thread at a time. */
public final class Writer implements AutoCloseable {
    private final KafkaProducer<byte[], byte[]> producer;
    private final Ledger ledger;
    private final AtomicReference<@Nullable Exception> firstFailure = new AtomicReference<>();
    private final Callback noteFailure = (metadata, failure) -> {
        if (failure != null) {
            firstFailure.compareAndSet(null, failure);
        }
    };

    Writer(String address, Map<String, String> overrides, Ledger ledger) {
        Map<String, Object> settings = ClientSettings.of(address, overrides);
        producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
        this.ledger = ledger;
    }

    /** A failure shows in {@link #flush}. */
    public void send(int partition) {
        send(partition, noteFailure);
    }

    /** The callback runs on the producer's I/O thread, and may send again. */
    @SuppressWarnings("FutureReturnValueIgnored") // The callback gets the outcome.
    public void send(int partition, Callback callback) {
        producer.send(ledger.next(partition), callback);
    }

    /** Returns once every partition has acknowledged a record, and so is known to be in service. */
    public void writeToEveryPartition() {
        for (int partition = 0; partition < ledger.partitions(); partition++) {
            send(partition);
        }
        flush();
    }

    /** Waits until all that was sent is acknowledged. */
    public void flush() {
        producer.flush();
        Exception failure = firstFailure.get();
        if (failure != null) {
            throw new IllegalStateException("A write to topic " + ledger.topic() + " failed.", failure);
        }
    }

    @Override
    public void close() {
        producer.close();
    }
}
