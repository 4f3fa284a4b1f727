package shop;

import com.google.protobuf.Timestamp;
import io.millrace.core.config.Settings;
import io.millrace.core.plugin.Plugins;
import io.millrace.spi.Plugin;
import io.millrace.spi.extension.Factory;
import io.millrace.spi.record.ConsumerRecord;
import io.millrace.spi.record.ProducerRecord;
import io.millrace.spi.serializer.Serializer;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;

/** Chooses each client plugin by name, uses it once, and prints what came of it. */
public final class EveryPlugin {
    record Order(UUID id, List<LocalDate> days, BigDecimal price) {}

    private final Plugins plugins;

    private EveryPlugin(Plugins plugins) {
        this.plugins = plugins;
    }

    public static void main(String[] arguments) throws Exception {
        try (Plugins plugins = Plugins.discover(EveryPlugin.class.getClassLoader(), Path.of(arguments[0]))) {
            new EveryPlugin(plugins).run();
        }
    }

    private void run() {
        var id = new UUID(1, 2);
        print("string", roundTrip("string", "text"));
        print("bytes", roundTrip("bytes", new byte[1]).getClass().getSimpleName());
        print("byte-buffer", roundTrip("byte-buffer", ByteBuffer.allocate(1)).getClass().getSimpleName());
        print("short", roundTrip("short", (short) 1));
        print("integer", roundTrip("integer", 2));
        print("long", roundTrip("long", 3L));
        print("float", roundTrip("float", 4.5f));
        print("double", roundTrip("double", 5.5));
        print("boolean", roundTrip("boolean", true));
        print("void", roundTrip("void", null));
        print("uuid", roundTrip("uuid", id));

        var order = new Order(id, List.of(LocalDate.of(2024, 2, 29)), new BigDecimal("19.90"));
        for (String name : List.of("json", "kryo", "hessian")) {
            print(name, (Order) roundTrip(name, order, Map.of("chosen.type", Order.class.getName())));
        }
        Timestamp message = Timestamp.newBuilder().setSeconds(7).build();
        print("protobuf", (Timestamp) roundTrip("protobuf", message, Map.of("chosen.type", Timestamp.class.getName())));

        for (String name : List.of("murmur2", "round-robin", "crc32", "consistent-hash")) {
            print(name, create(name, Plugin::partitioners, Map.of()).partition("t", ByteBuffer.allocate(1), 1));
        }
        for (String name : List.of("audit", "trace-context")) {
            var sent = create(name, Plugin::producerInterceptors, Map.of()).onSend(new ProducerRecord<>("t", null));
            var received = create(name, Plugin::consumerInterceptors, Map.of())
                    .onConsume(new ConsumerRecord<>("t", 0, 0, null, null));
            print(name, sent.headers() + " " + received.headers());
        }
    }

    private Object roundTrip(String name, Object value) {
        return roundTrip(name, value, Map.of());
    }

    @SuppressWarnings("unchecked")
    private Object roundTrip(String name, Object value, Map<String, String> readerSettings) {
        var serializer = (Serializer<Object>) create(name, Plugin::serializers, Map.of());
        return create(name, Plugin::deserializers, readerSettings).deserialize("t", serializer.serialize("t", value));
    }

    private <T> T create(String name, Function<Plugin, List<Factory<T>>> point, Map<String, String> given) {
        Settings settings = Settings.of(given, "test");
        Factory<T> factory = plugins.select(settings, "chosen", name, point).orElseThrow();
        factory.defaults().forEach((key, text) -> settings.addDefault("chosen." + key, text));
        Supplier<T> maker = factory.configure(settings.under("chosen"));
        settings.check();
        return maker.get();
    }

    private static void print(String name, Object outcome) {
        System.out.println(name + ": " + String.valueOf(outcome).strip());
    }
}
