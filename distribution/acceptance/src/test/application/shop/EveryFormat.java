package shop;

import com.google.protobuf.Timestamp;
import io.millrace.consumer.MillraceConsumer;
import io.millrace.plugin.interceptors.TraceContext;
import io.millrace.producer.MillraceProducer;
import io.millrace.spi.record.ProducerRecord;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;

/** Sends an object in each format within one trace, and prints what arrives. Takes an address, a topic and a parent. */
public final class EveryFormat {
    record Order(List<LocalDate> days, BigDecimal price) {}

    private EveryFormat() {}

    public static void main(String[] arguments) throws Exception {
        var order = new Order(List.of(LocalDate.of(2024, 2, 29)), new BigDecimal("19.90"));
        TraceContext trace = TraceContext.parse(arguments[2], null).orElseThrow();
        for (String format : List.of("json", "kryo", "hessian", "protobuf")) {
            Object value = format.equals("protobuf") ? Timestamp.newBuilder().setSeconds(7).build() : order;
            try (var scope = trace.makeCurrent()) {
                send(arguments[0], arguments[1], format, value);
            }
            receive(arguments[0], arguments[1], format, value);
        }
    }

    private static void send(String address, String topic, String format, Object value) throws Exception {
        try (var producer = new MillraceProducer<String, Object>(Map.of(
                "bootstrap.servers", address,
                "key.serializer", "string",
                "value.serializer", format,
                "interceptor.classes", "trace-context, audit"))) {
            producer.send(new ProducerRecord<>(topic, format, value)).get();
        }
    }

    private static void receive(String address, String topic, String format, Object sent) {
        try (var consumer = new MillraceConsumer<String, Object>(Map.of(
                "bootstrap.servers", address,
                "group.id", topic,
                "key.deserializer", "string",
                "value.deserializer", format,
                "value.deserializer.type", sent.getClass().getName(),
                "interceptor.classes", "trace-context, audit"))) {
            consumer.subscribe(List.of(topic));
            for (var record : consumer.poll(Duration.ofMinutes(1))) {
                String parent = TraceContext.of(record.headers()).orElseThrow().traceparent();
                System.out.println(record.key() + " " + (sent.equals(record.value()) ? "intact " : "changed ") + parent);
            }
            consumer.commitSync();
        }
    }
}
