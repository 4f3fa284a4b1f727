package io.millrace.plugin.hessian;

import io.millrace.spi.serializer.SerializationException;
import java.io.ByteArrayInputStream;

/** Part of an array. It throws at its end, where the library would go on and make up characters. Used by one thread. */
final class Source extends ByteArrayInputStream {
    private boolean isEndExpected;

    Source(byte[] array, int from, int length) {
        super(array, from, length);
    }

    void expectEnd() {
        isEndExpected = true;
    }

    @Override
    public synchronized int read(byte[] into, int from, int length) {
        if (pos == count && !isEndExpected) {
            throw new SerializationException("the bytes end before the value does.");
        }
        return super.read(into, from, length);
    }
}
