package io.millrace.benchmarks.rig;

import io.millrace.producer.Callback;
import io.millrace.producer.MillraceProducer;
import io.millrace.spi.record.ProducerRecord;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Our producer or the stock one, used the ordinary way: a new record for each send, and a callback. Thread-safe. */
@SuppressWarnings("FutureReturnValueIgnored") // The callback gets the outcome.
record AnyProducer(BiConsumer<byte[], byte[]> send, Runnable flush, Runnable close) {
    static AnyProducer own(Map<String, Object> settings, String topic, Consumer<@Nullable Exception> outcomes) {
        Map<String, Object> all = new HashMap<>(settings);
        all.putAll(Map.of("key.serializer", "bytes", "value.serializer", "bytes"));
        var producer = new MillraceProducer<byte[], byte[]>(all);
        Callback callback = (metadata, error) -> outcomes.accept(error);
        return new AnyProducer(
                (key, value) -> producer.send(new ProducerRecord<>(topic, key, value), callback),
                producer::flush,
                producer::close);
    }

    static AnyProducer stock(Map<String, Object> settings, String topic, Consumer<@Nullable Exception> outcomes) {
        var producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
        org.apache.kafka.clients.producer.Callback callback = (metadata, error) -> outcomes.accept(error);
        return new AnyProducer(
                (key, value) -> producer.send(
                        new org.apache.kafka.clients.producer.ProducerRecord<>(topic, key, value), callback),
                producer::flush,
                producer::close);
    }
}
