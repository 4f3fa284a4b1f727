package io.millrace.plugin.kryo;

import io.millrace.spi.objects.AllowedClasses;
import io.millrace.spi.objects.BoundedDeserializer;
import io.millrace.spi.objects.Pool;
import io.millrace.spi.objects.Target;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what {@link KryoSerializer} wrote. Thread-safe. */
public final class KryoDeserializer<T> extends BoundedDeserializer<T> {
    private final Pool<KryoReader> readers;

    /** @param allowed classes to allow beyond those that the type's fields declare, such as subclasses */
    public KryoDeserializer(Class<T> type, Class<?>... allowed) {
        this(Target.of(type, allowed));
    }

    public KryoDeserializer(Target<T> target) {
        super("Kryo", target);
        Map<Integer, Class<?>> allowed = Format.byId(new AllowedClasses(target).all(), Format::idOf, Class::getName);
        readers = new Pool<>(() -> new KryoReader(allowed, target.limits()));
    }

    @Override
    protected @Nullable Object read(byte[] array, int from, int length) {
        KryoReader reader = readers.borrow();
        Object value = reader.read(array, from, length);
        readers.giveBack(reader);
        return value;
    }
}
