package io.millrace.plugin.protobuf;

import io.millrace.spi.objects.BoundedSerializer;
import io.millrace.spi.objects.Limits;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Writes a generated message as Protocol Buffers, with nothing around it. Thread-safe. */
public final class ProtobufSerializer<T> extends BoundedSerializer<T> {
    private final Map<Class<?>, MessageClass> classes = new ConcurrentHashMap<>();

    public ProtobufSerializer() {
        this(Limits.DEFAULT);
    }

    /** @param limits of which only the size applies, since a message cannot have a cycle */
    public ProtobufSerializer(Limits limits) {
        super("Protobuf", limits);
    }

    @Override
    protected void write(T data, OutputStream out) throws IOException {
        out.write(classes.computeIfAbsent(data.getClass(), MessageClass::new).toBytes(data));
    }
}
