package io.millrace.plugin.json;

import io.millrace.spi.Plugin;
import io.millrace.spi.extension.Factory;
import io.millrace.spi.objects.BoundedDeserializer;
import io.millrace.spi.objects.BoundedSerializer;
import io.millrace.spi.serializer.Deserializer;
import io.millrace.spi.serializer.Serializer;
import java.util.List;

/** Offers the serializer and deserializer {@code json}. */
public final class JsonPlugin implements Plugin {
    private static final String NAME = "json";

    @Override
    public int spiVersion() {
        return SPI_VERSION;
    }

    @Override
    public List<Factory<Serializer<?>>> serializers() {
        return List.of(BoundedSerializer.factory(NAME, JsonSerializer::new, JsonSerializer.class.getName()));
    }

    @Override
    public List<Factory<Deserializer<?>>> deserializers() {
        return List.of(BoundedDeserializer.factory(
                NAME, target -> new JsonDeserializer<>(target), JsonDeserializer.class.getName()));
    }
}
