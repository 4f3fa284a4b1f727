package io.millrace.protocol.record;

import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Compresses the records of one batch after another, in reused arrays. Owned by one thread at a time. */
public final class RecordCompressor {
    private final Scratch plain = new Scratch();
    private final Scratch compressed = new Scratch();

    /**
     * @param filler writes the records into the array that it is given, from index 0
     * @return an array's contents from index 0, valid until the next call
     */
    public ByteBuffer compress(Compression compression, int plainBytes, Consumer<byte[]> filler) {
        plain.clear();
        compressed.clear();
        plain.reserve(plainBytes);
        filler.accept(plain.array());
        plain.advance(plainBytes);
        compression.deflate(plain, compressed);
        return compressed.contents();
    }
}
