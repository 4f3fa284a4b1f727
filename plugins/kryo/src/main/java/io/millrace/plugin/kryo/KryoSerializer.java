package io.millrace.plugin.kryo;

import io.millrace.spi.objects.BoundedSerializer;
import io.millrace.spi.objects.Limits;
import io.millrace.spi.objects.Pool;
import java.io.OutputStream;

/** Writes objects in Kryo's encoding, with fields that may later be added or removed. Thread-safe. */
public final class KryoSerializer<T> extends BoundedSerializer<T> {
    private final Pool<KryoWriter> writers;

    public KryoSerializer() {
        this(Limits.DEFAULT);
    }

    public KryoSerializer(Limits limits) {
        super("Kryo", limits);
        writers = new Pool<>(() -> new KryoWriter(limits));
    }

    @Override
    protected void write(T data, OutputStream out) {
        KryoWriter writer = writers.borrow();
        writer.write(data, out);
        writers.giveBack(writer);
    }
}
