package io.millrace.plugin.hessian;

import io.millrace.spi.objects.BoundedSerializer;
import io.millrace.spi.objects.Limits;
import io.millrace.spi.objects.Pool;
import java.io.IOException;
import java.io.OutputStream;

/** Writes objects as Hessian 2. Thread-safe. */
public final class HessianSerializer<T> extends BoundedSerializer<T> {
    private final Pool<HessianWriter> writers;

    public HessianSerializer() {
        this(Limits.DEFAULT);
    }

    public HessianSerializer(Limits limits) {
        super("Hessian", limits);
        writers = new Pool<>(() -> new HessianWriter(limits));
    }

    @Override
    protected void write(T data, OutputStream out) throws IOException {
        HessianWriter writer = writers.borrow();
        writer.write(data, out);
        writers.giveBack(writer);
    }
}
