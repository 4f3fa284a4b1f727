package io.millrace.plugin.hessian;

import io.millrace.spi.objects.AllowedClasses;
import io.millrace.spi.objects.BoundedDeserializer;
import io.millrace.spi.objects.Pool;
import io.millrace.spi.objects.Target;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads objects from Hessian 2. Thread-safe. */
public final class HessianDeserializer<T> extends BoundedDeserializer<T> {
    // A reader keeps a buffer as large as the longest string that it has met.
    private static final int MAX_BYTES_FOR_REUSE = 256 << 10;

    private final Pool<HessianReader> readers;

    /** @param allowed classes to allow beyond those that the type's fields declare, such as subclasses */
    public HessianDeserializer(Class<T> type, Class<?>... allowed) {
        this(Target.of(type, allowed));
    }

    public HessianDeserializer(Target<T> target) {
        super("Hessian", target);
        var types = new TypeNames(new AllowedClasses(target));
        readers = new Pool<>(() -> new HessianReader(types, target.limits()));
    }

    @Override
    protected @Nullable Object read(byte[] array, int from, int length) throws IOException {
        HessianReader reader = readers.borrow();
        Object value = reader.read(array, from, length);
        if (length <= MAX_BYTES_FOR_REUSE) {
            readers.giveBack(reader);
        }
        return value;
    }
}
