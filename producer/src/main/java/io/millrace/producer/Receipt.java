package io.millrace.producer;

import io.millrace.client.error.MillraceException;
import io.millrace.spi.record.RecordMetadata;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The only object that the producer allocates for a record: both its future and its metadata. Thread-safe. */
final class Receipt implements Future<RecordMetadata>, RecordMetadata {
    private final Outcome outcome;
    private final int keySize;
    private final int valueSize;
    private final long createTime;
    final int index;

    Receipt(Outcome outcome, int index, Draft record) {
        this.outcome = outcome;
        this.index = index;
        this.keySize = record.keySize();
        this.valueSize = record.valueSize();
        this.createTime = record.timestamp();
    }

    @Override
    public RecordMetadata get() throws InterruptedException, ExecutionException {
        outcome.await(index, Long.MAX_VALUE);
        return result();
    }

    @Override
    public RecordMetadata get(long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        if (!outcome.await(index, Math.max(0, unit.toNanos(timeout)))) {
            throw new TimeoutException("A record for " + outcome.partition() + " has no outcome yet.");
        }
        return result();
    }

    private RecordMetadata result() throws ExecutionException {
        MillraceException error = outcome.of(index).error();
        if (error != null) {
            throw new ExecutionException(error);
        }
        return this;
    }

    @Override
    public boolean isDone() {
        return outcome.isReleased(index);
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        return false;
    }

    @Override
    public boolean isCancelled() {
        return false;
    }

    @Override
    public String topic() {
        return outcome.partition().topic();
    }

    @Override
    public int partition() {
        return outcome.partition().partition();
    }

    @Override
    public long offset() {
        return outcome.of(index).offset(index);
    }

    @Override
    public long timestamp() {
        return outcome.of(index).timestampOr(createTime);
    }

    @Override
    public int serializedKeySize() {
        return keySize;
    }

    @Override
    public int serializedValueSize() {
        return valueSize;
    }

    @Override
    public String toString() {
        return outcome.partition() + "@" + offset();
    }
}
