package io.millrace.plugin.protobuf;

import io.millrace.spi.objects.BoundedDeserializer;
import io.millrace.spi.objects.Target;
import java.io.IOException;

/** Reads one generated message class. Protocol Buffers name no class, so no other is ever loaded. Thread-safe. */
public final class ProtobufDeserializer<T> extends BoundedDeserializer<T> {
    private final MessageClass messages;
    private final int maxDepth;

    public ProtobufDeserializer(Class<T> type) {
        this(Target.of(type));
    }

    public ProtobufDeserializer(Target<T> target) {
        super("Protobuf", target);
        messages = new MessageClass(target.type());
        maxDepth = target.limits().maxDepth();
    }

    @Override
    protected Object read(byte[] array, int from, int length) throws IOException {
        return messages.parse(array, from, length, maxDepth);
    }
}
