package io.millrace.producer;

import com.typesafe.config.Config;
import io.millrace.client.cluster.PartitionInfo;
import io.millrace.client.config.ClientSettings;
import io.millrace.client.error.InterruptException;
import io.millrace.client.error.MillraceException;
import io.millrace.client.network.IoThread;
import io.millrace.client.plugin.Extensions;
import io.millrace.client.plugin.InterceptorChain;
import io.millrace.core.config.ConfigurationException;
import io.millrace.spi.interceptor.ProducerInterceptor;
import io.millrace.spi.partitioner.Partitioner;
import io.millrace.spi.record.ProducerRecord;
import io.millrace.spi.record.RecordMetadata;
import io.millrace.spi.serializer.Serializer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Sends records to Millrace or to Apache Kafka 2.1 and later. Thread-safe. By default it is idempotent and waits for all
 * in-sync replicas, so each record is written once and in order. Close it, or queued records are lost with the JVM.
 *
 * <p>The constructors throw a {@link ConfigurationException} that lists every problem in the settings. They start one
 * thread, and wait for no broker.
 */
public final class MillraceProducer<K, V> implements Producer<K, V> {
    private final Serializer<K> keySerializer;
    private final Serializer<V> valueSerializer;
    private final InterceptorChain<ProducerInterceptor<K, V>> interceptors;
    private final Shared shared;
    private final IoThread io;
    private final Accumulator accumulator;
    private final CallbackSends callbackSends;
    private final Sender sender;

    public MillraceProducer(Map<String, ?> settings) {
        this(settings, null, null);
    }

    /** A serializer that is not null takes the place of its setting. */
    public MillraceProducer(Map<String, ?> settings, @Nullable Serializer<K> keys, @Nullable Serializer<V> values) {
        this(ClientSettings.of(settings), keys, values);
    }

    public MillraceProducer(Properties settings) {
        this(settings, null, null);
    }

    public MillraceProducer(Properties settings, @Nullable Serializer<K> keys, @Nullable Serializer<V> values) {
        this(ClientSettings.of(settings), keys, values);
    }

    /** Takes the subtree that holds the producer's keys. */
    public MillraceProducer(Config settings) {
        this(settings, null, null);
    }

    public MillraceProducer(Config settings, @Nullable Serializer<K> keys, @Nullable Serializer<V> values) {
        this(ClientSettings.of(settings), keys, values);
    }

    private MillraceProducer(ClientSettings given, @Nullable Serializer<K> keys, @Nullable Serializer<V> values) {
        given.with(ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG, keys)
                .with(ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG, values);
        ProducerSettings settings = ProducerSettings.read(given);
        Extensions extensions = new Extensions(given);
        Supplier<Serializer<K>> forKeys = extensions.serializer(true);
        Supplier<Serializer<V>> forValues = extensions.serializer(false);
        Supplier<Partitioner> forPartitions = extensions.partitioner("murmur2");
        Supplier<InterceptorChain<ProducerInterceptor<K, V>>> chain = extensions.producerInterceptors();
        given.check();
        Partitioner partitioner;
        try {
            keySerializer = forKeys.get();
            valueSerializer = forValues.get();
            partitioner = forPartitions.get();
            interceptors = chain.get();
            shared = new Shared(settings, new Notifier(interceptors));
        } catch (RuntimeException | Error e) {
            extensions.close();
            throw e;
        }
        io = shared.client.io();
        accumulator = new Accumulator(shared, partitioner);
        callbackSends = new CallbackSends(shared, accumulator);
        sender = new Sender(shared, accumulator, callbackSends, extensions::close);
        shared.client.start(sender);
    }

    @Override
    public Future<RecordMetadata> send(ProducerRecord<K, V> given, @Nullable Callback callback) {
        shared.requireOpen();
        ProducerRecord<K, V> record = interceptors.transform(given, ProducerInterceptor::onSend);
        Draft draft = Draft.borrow();
        try {
            draft.fill(record, keySerializer, valueSerializer, System.currentTimeMillis());
            Topic topic = accumulator.topic(record.topic());
            return io.isCurrent()
                    ? callbackSends.send(topic, draft, callback)
                    : accumulator.append(topic, draft, callback);
        } catch (RuntimeException e) {
            return refuse(record.topic(), draft.partition, e, callback);
        } finally {
            draft.giveBack();
        }
    }

    /** As in Kafka's client, the caller's own mistakes are thrown, and all else is the record's outcome. */
    private Future<RecordMetadata> refuse(
            String topic, int partition, RuntimeException error, @Nullable Callback callback) {
        boolean thrown = !(error instanceof MillraceException) || error instanceof InterruptException;
        shared.notifier.tellRefused(topic, partition, error, thrown ? null : callback);
        if (thrown) {
            throw error;
        }
        return CompletableFuture.failedFuture(error);
    }

    @Override
    public void flush() {
        if (io.isCurrent()) {
            throw new IllegalStateException("flush cannot be called from a callback, which would wait for itself.");
        }
        shared.beginHurry();
        try {
            callbackSends.awaitQueued();
            accumulator.awaitQueued();
        } catch (InterruptedException e) {
            throw new InterruptException("a flush", e);
        } finally {
            shared.endHurry();
        }
    }

    @Override
    public List<PartitionInfo> partitionsFor(String name) {
        shared.requireOpen();
        Topic topic = accumulator.topic(name);
        long waitNanos = io.isCurrent() ? 0 : shared.settings.maxBlockNanos();
        accumulator.awaitPartition(topic, Draft.UNPLACED, System.nanoTime() + waitNanos);
        return topic.partitions();
    }

    @Override
    public void close() {
        close(Duration.ofNanos(Long.MAX_VALUE));
    }

    @Override
    public void close(Duration timeout) {
        if (timeout.isNegative()) {
            throw new IllegalArgumentException("The time to close cannot be negative, but is " + timeout + ".");
        }
        shared.refuseNewRecords();
        long deadlineNanos = System.nanoTime() + ClientSettings.saturatedNanos(timeout);
        io.execute(() -> sender.closeBy(deadlineNanos));
        if (io.isCurrent()) {
            return;
        }
        // An earlier interrupt is often why the application closes, and is no reason to lose its records.
        boolean interrupted = Thread.interrupted();
        io.awaitEnd();
        if (Thread.interrupted()) {
            interrupted = true;
            shared.client.close();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
