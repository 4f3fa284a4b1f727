package io.millrace.protocol.record;

import static io.millrace.protocol.record.Codec.check;
import static io.millrace.protocol.record.Codec.take;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyOutputStream;

/** Reads one raw block, as librdkafka sends it, or xerial's framing, as Java does. Writes the framing. */
@SuppressWarnings("ByteBufferBackingArray") // See Codec.inflate.
final class SnappyCodec implements Codec {
    private static final long FRAMING_MAGIC = 0x82_53_4e_41_50_50_59_00L; // 0x82, "SNAPPY", 0

    @Override
    public void inflate(ByteBuffer source, Scratch out) throws IOException {
        if (source.remaining() < Long.BYTES || source.getLong(source.position()) != FRAMING_MAGIC) {
            inflateBlock(source, source.remaining(), out);
            return;
        }
        take(source, Long.BYTES);
        check(source.getInt() >= 1, "the framing's version is below 1");
        take(source, Integer.BYTES); // The oldest compatible version, which no reader looks at.
        while (source.hasRemaining()) {
            inflateBlock(source, source.getInt(), out);
        }
    }

    private static void inflateBlock(ByteBuffer source, int length, Scratch out) throws IOException {
        int start = take(source, length);
        // The native code trusts that there is as much room as the block states.
        out.reserve(Integer.toUnsignedLong(Snappy.uncompressedLength(source.array(), start, length)));
        out.advance(Snappy.uncompress(source.array(), start, length, out.array(), out.size()));
    }

    @Override
    public void deflate(byte[] source, int length, Scratch out) throws IOException {
        try (OutputStream stream = new SnappyOutputStream(out)) {
            stream.write(source, 0, length);
        }
    }
}
