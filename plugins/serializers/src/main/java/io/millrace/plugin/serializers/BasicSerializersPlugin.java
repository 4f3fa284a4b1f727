package io.millrace.plugin.serializers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.spi.Plugin;
import io.millrace.spi.extension.Factory;
import io.millrace.spi.extension.PluginSettings;
import io.millrace.spi.serializer.Deserializer;
import io.millrace.spi.serializer.Serializer;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Offers the basic serializers, each by a short name, by its class's name and by that of Kafka's class. */
public final class BasicSerializersPlugin implements Plugin {
    private static final String KAFKA_PACKAGE = "org.apache.kafka.common.serialization.";
    private static final String ENCODING = "encoding";

    @Override
    public int spiVersion() {
        return SPI_VERSION;
    }

    @Override
    public List<Factory<Serializer<?>>> serializers() {
        return List.of(
                text(StringSerializer.class, StringSerializer::new),
                stateless("bytes", new ByteArraySerializer()),
                stateless("byte-buffer", new ByteBufferSerializer()),
                stateless("short", new ShortSerializer()),
                stateless("integer", new IntegerSerializer()),
                stateless("long", new LongSerializer()),
                stateless("float", new FloatSerializer()),
                stateless("double", new DoubleSerializer()),
                stateless("boolean", new BooleanSerializer()),
                stateless("void", new VoidSerializer()),
                stateless("uuid", new UUIDSerializer()));
    }

    @Override
    public List<Factory<Deserializer<?>>> deserializers() {
        return List.of(
                text(StringDeserializer.class, StringDeserializer::new),
                stateless("bytes", new ByteArrayDeserializer()),
                stateless("byte-buffer", new ByteBufferDeserializer()),
                stateless("short", new ShortDeserializer()),
                stateless("integer", new IntegerDeserializer()),
                stateless("long", new LongDeserializer()),
                stateless("float", new FloatDeserializer()),
                stateless("double", new DoubleDeserializer()),
                stateless("boolean", new BooleanDeserializer()),
                stateless("void", new VoidDeserializer()),
                stateless("uuid", new UUIDDeserializer()));
    }

    private static <T> Factory<T> stateless(String name, T instance) {
        return Factory.of(name, () -> instance, aliases(instance.getClass()));
    }

    private static <T> Factory<T> text(Class<? extends T> type, Function<Charset, T> maker) {
        return Factory.of(
                "string",
                Map.of(ENCODING, "UTF-8"),
                settings -> {
                    Charset encoding = encoding(settings);
                    return () -> maker.apply(encoding);
                },
                aliases(type));
    }

    private static Charset encoding(PluginSettings settings) {
        try {
            return Charset.forName(settings.string(ENCODING));
        } catch (IllegalArgumentException e) {
            settings.reject(ENCODING, "Java knows no such encoding. Use one such as UTF-8 or ISO-8859-1.");
            return UTF_8;
        }
    }

    private static String[] aliases(Class<?> type) {
        return new String[] {type.getName(), KAFKA_PACKAGE + type.getSimpleName()};
    }
}
