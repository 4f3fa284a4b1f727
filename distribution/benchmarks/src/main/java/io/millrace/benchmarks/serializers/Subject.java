package io.millrace.benchmarks.serializers;

import io.millrace.benchmarks.serializers.OrderProto.OrderMessage;
import io.millrace.plugin.hessian.HessianDeserializer;
import io.millrace.plugin.hessian.HessianSerializer;
import io.millrace.plugin.json.JsonDeserializer;
import io.millrace.plugin.json.JsonSerializer;
import io.millrace.plugin.kryo.KryoDeserializer;
import io.millrace.plugin.kryo.KryoSerializer;
import io.millrace.plugin.protobuf.ProtobufDeserializer;
import io.millrace.plugin.protobuf.ProtobufSerializer;
import io.millrace.plugin.serializers.ByteArrayDeserializer;
import io.millrace.plugin.serializers.ByteArraySerializer;
import io.millrace.plugin.serializers.LongDeserializer;
import io.millrace.plugin.serializers.LongSerializer;
import io.millrace.plugin.serializers.StringDeserializer;
import io.millrace.plugin.serializers.StringSerializer;
import io.millrace.plugin.serializers.UUIDDeserializer;
import io.millrace.plugin.serializers.UUIDSerializer;
import io.millrace.spi.record.Headers;
import io.millrace.spi.serializer.ByteSink;
import io.millrace.spi.serializer.Deserializer;
import io.millrace.spi.serializer.Serializer;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A serializer, its deserializer and the value that they are measured on. They are called as the clients call them. */
record Subject<T>(Serializer<T> serializer, Deserializer<T> deserializer, T value) {
    static final List<String> OF_VALUES = List.of("string", "bytes", "long", "uuid");
    static final List<String> OF_OBJECTS = List.of("json", "kryo", "hessian", "protobuf");
    private static final String TOPIC = "orders";

    static Subject<?> named(String name) {
        return switch (name) {
            case "string" -> new Subject<>(new StringSerializer(), new StringDeserializer(), "0123456789".repeat(10));
            case "bytes" -> new Subject<>(new ByteArraySerializer(), new ByteArrayDeserializer(), new byte[100]);
            case "long" -> new Subject<>(new LongSerializer(), new LongDeserializer(), 1L << 40);
            case "uuid" -> new Subject<>(new UUIDSerializer(), new UUIDDeserializer(), Order.SAMPLE.id());
            case "json" -> new Subject<>(new JsonSerializer<>(), new JsonDeserializer<>(Order.class), Order.SAMPLE);
            case "kryo" -> new Subject<>(new KryoSerializer<>(), new KryoDeserializer<>(Order.class), Order.SAMPLE);
            case "hessian" ->
                new Subject<>(new HessianSerializer<>(), new HessianDeserializer<>(Order.class), Order.SAMPLE);
            case "protobuf" ->
                new Subject<>(
                        new ProtobufSerializer<>(),
                        new ProtobufDeserializer<>(OrderMessage.class),
                        Order.SAMPLE.toMessage());
            default ->
                throw new IllegalArgumentException(
                        "There is no serializer '" + name + "'. Use any of " + OF_VALUES + " and " + OF_OBJECTS + ".");
        };
    }

    ByteSink write(ByteSink sink) {
        sink.clear();
        serializer.serializeTo(TOPIC, Headers.none(), value, sink);
        return sink;
    }

    @Nullable
    T read(ByteBuffer bytes) {
        return deserializer.deserialize(TOPIC, Headers.none(), bytes.clear());
    }

    /** The value's bytes, once they are seen to give the value back. */
    ByteBuffer checkedBytes() {
        ByteBuffer bytes = ByteBuffer.wrap(write(new ByteSink()).toByteArray());
        if (!Objects.deepEquals(read(bytes), value)) {
            throw new IllegalStateException(deserializer.getClass().getSimpleName() + " did not give the value back.");
        }
        return bytes;
    }
}
