package io.millrace.plugin.kryo;

import io.millrace.spi.Plugin;
import io.millrace.spi.extension.Factory;
import io.millrace.spi.objects.BoundedDeserializer;
import io.millrace.spi.objects.BoundedSerializer;
import io.millrace.spi.serializer.Deserializer;
import io.millrace.spi.serializer.Serializer;
import java.util.List;

/** Offers the serializer and deserializer {@code kryo}. */
public final class KryoPlugin implements Plugin {
    private static final String NAME = "kryo";

    @Override
    public int spiVersion() {
        return SPI_VERSION;
    }

    @Override
    public List<Factory<Serializer<?>>> serializers() {
        return List.of(BoundedSerializer.factory(NAME, KryoSerializer::new, KryoSerializer.class.getName()));
    }

    @Override
    public List<Factory<Deserializer<?>>> deserializers() {
        return List.of(BoundedDeserializer.factory(
                NAME, target -> new KryoDeserializer<>(target), KryoDeserializer.class.getName()));
    }
}
