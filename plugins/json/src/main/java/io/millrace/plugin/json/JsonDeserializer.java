package io.millrace.plugin.json;

import com.fasterxml.jackson.databind.ObjectReader;
import io.millrace.spi.objects.AllowedClasses;
import io.millrace.spi.objects.BoundedDeserializer;
import io.millrace.spi.objects.Target;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads objects from JSON. Thread-safe. */
public final class JsonDeserializer<T> extends BoundedDeserializer<T> {
    private final ObjectReader reader;

    /** @param allowed classes that the JSON may name, beyond those that the type's fields declare */
    public JsonDeserializer(Class<T> type, Class<?>... allowed) {
        this(Target.of(type, allowed));
    }

    public JsonDeserializer(Target<T> target) {
        super("JSON", target);
        reader = Mappers.within(target.limits())
                .typeFactory(new AllowedTypes(new AllowedClasses(target)))
                .build()
                .readerFor(target.type());
    }

    @Override
    protected @Nullable Object read(byte[] array, int from, int length) throws IOException {
        return reader.readValue(array, from, length);
    }
}
