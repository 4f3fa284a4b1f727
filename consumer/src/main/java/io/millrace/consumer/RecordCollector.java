package io.millrace.consumer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.client.plugin.InterceptorChain;
import io.millrace.consumer.batch.RecordView;
import io.millrace.consumer.error.RecordDeserializationException;
import io.millrace.consumer.error.RecordDeserializationException.DeserializationExceptionOrigin;
import io.millrace.spi.interceptor.ConsumerInterceptor;
import io.millrace.spi.record.ConsumerRecord;
import io.millrace.spi.record.Headers;
import io.millrace.spi.serializer.Deserializer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns views into records that share no memory with the consumer. Owned by the thread that polls. */
final class RecordCollector<K, V> implements Consumer<RecordView> {
    private static final int MAX_FIRST_CAPACITY = 512;

    private final Deserializer<K> keys;
    private final Deserializer<V> values;
    private final InterceptorChain<ConsumerInterceptor<K, V>> interceptors;
    private final boolean intercepts;
    private final int firstCapacity;
    private @Nullable List<ConsumerRecord<K, V>> records;

    RecordCollector(
            Deserializer<K> keys,
            Deserializer<V> values,
            InterceptorChain<ConsumerInterceptor<K, V>> interceptors,
            int maxRecords) {
        this.keys = keys;
        this.values = values;
        this.interceptors = interceptors;
        intercepts = !interceptors.isEmpty();
        firstCapacity = Math.min(maxRecords, MAX_FIRST_CAPACITY);
    }

    @Override
    public void accept(RecordView view) {
        Headers headers = view.nextHeader() ? readHeaders(view) : Headers.none();
        ByteBuffer keyBytes = view.key();
        ByteBuffer valueBytes = view.value();
        int keySize = sizeOf(keyBytes);
        int valueSize = sizeOf(valueBytes);
        DeserializationExceptionOrigin origin = DeserializationExceptionOrigin.KEY;
        ConsumerRecord<K, V> record;
        try {
            K key = keyBytes == null ? null : keys.deserialize(view.topic(), headers, keyBytes);
            origin = DeserializationExceptionOrigin.VALUE;
            V value = valueBytes == null ? null : values.deserialize(view.topic(), headers, valueBytes);
            record = record(view, keySize, valueSize, key, value, headers);
        } catch (Exception | StackOverflowError e) {
            throw new RecordDeserializationException(
                    origin, record(view, keySize, valueSize, copy(view.key()), copy(view.value()), headers), e);
        }
        if (records == null) {
            records = new ArrayList<>(firstCapacity);
        }
        records.add(intercepts ? interceptors.transform(record, ConsumerInterceptor::onConsume) : record);
    }

    /** Those since the last call. */
    ConsumerRecords<K, V> take() {
        List<ConsumerRecord<K, V>> taken = records;
        records = null;
        return taken == null ? ConsumerRecords.empty() : new ConsumerRecords<>(taken);
    }

    private static <A, B> ConsumerRecord<A, B> record(
            RecordView view, int keySize, int valueSize, @Nullable A key, @Nullable B value, Headers headers) {
        return new ConsumerRecord<>(
                view.topic(),
                view.partition(),
                view.offset(),
                view.timestamp(),
                view.timestampType(),
                keySize,
                valueSize,
                key,
                value,
                headers,
                view.leaderEpoch());
    }

    /** From the one that the view is at. */
    private static Headers readHeaders(RecordView view) {
        Headers headers = new Headers();
        do {
            headers.add(new String(copy(view.headerKey()), UTF_8), copy(view.headerValue()));
        } while (view.nextHeader());
        return headers;
    }

    private static int sizeOf(@Nullable ByteBuffer field) {
        return field == null ? ConsumerRecord.NULL_SIZE : field.remaining();
    }

    private static byte @Nullable [] copy(@Nullable ByteBuffer field) {
        if (field == null) {
            return null;
        }
        byte[] bytes = new byte[field.remaining()];
        field.get(bytes);
        return bytes;
    }
}
