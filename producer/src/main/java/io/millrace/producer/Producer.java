package io.millrace.producer;

import io.millrace.client.cluster.PartitionInfo;
import io.millrace.client.error.InterruptException;
import io.millrace.spi.record.ProducerRecord;
import io.millrace.spi.record.RecordMetadata;
import io.millrace.spi.serializer.SerializationException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Sends records. Thread-safe, and fastest when all threads share one. */
public interface Producer<K, V> extends AutoCloseable {
    default Future<RecordMetadata> send(ProducerRecord<K, V> record) {
        return send(record, null);
    }

    /**
     * Queues a record. It waits, for {@code max.block.ms} at most, only if the topic is not yet known or {@code
     * buffer.memory} is used up, and never when called from a callback. Unless it throws, the future and the callback
     * get the record's outcome exactly once.
     *
     * @throws SerializationException if the key or the value cannot be serialized
     * @throws IllegalStateException if the producer is closed
     * @throws InterruptException if the thread is interrupted while it waits
     */
    Future<RecordMetadata> send(ProducerRecord<K, V> record, @Nullable Callback callback);

    /**
     * Waits until every record sent so far has its outcome, good or bad, and its callback has run.
     *
     * @throws IllegalStateException if called from a callback, which would wait for itself
     */
    void flush();

    /** Waits for {@code max.block.ms} at most if the topic is not yet known. */
    List<PartitionInfo> partitionsFor(String topic);

    /** Refuses new records, waits for the outcome of all others, and releases the thread, sockets and buffers. */
    @Override
    void close();

    /**
     * As {@link #close()}, but fails the records that are left when the time is up or an interrupt ends the wait. From a
     * callback it returns at once, and the closing goes on behind it.
     */
    void close(Duration timeout);
}
