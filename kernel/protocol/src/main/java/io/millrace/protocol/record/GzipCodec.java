package io.millrace.protocol.record;

import static io.millrace.protocol.record.Codec.check;
import static io.millrace.protocol.record.Codec.take;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.GZIPOutputStream;
import java.util.zip.Inflater;

/** RFC 1952. The JDK's stream would set up zlib anew for each batch, and recurse once for each empty member. */
@SuppressWarnings("ByteBufferBackingArray") // See Codec.inflate.
final class GzipCodec implements Codec {
    private static final short MAGIC = (short) 0x8b1f;
    private static final byte DEFLATE_METHOD = 8;
    private static final int TIME_AND_ORIGIN_BYTES = 6;
    private static final int HEADER_CHECKSUM_FLAG = 0x02;
    private static final int EXTRA_FLAG = 0x04;
    private static final int NAME_FLAG = 0x08;
    private static final int COMMENT_FLAG = 0x10;
    private static final int RESERVED_FLAGS = 0xe0;
    private static final int STREAM_BUFFER_BYTES = 8192;

    private final Inflater inflater = new Inflater(true);
    private final CRC32 crc = new CRC32();

    @Override
    public void inflate(ByteBuffer source, Scratch out) throws IOException {
        source.order(ByteOrder.LITTLE_ENDIAN);
        do {
            skipHeader(source);
            int start = out.size();
            inflateMember(source, out);
            int length = out.size() - start;
            check(source.getInt() == checksum(out.array(), start, length), "the checksum is wrong");
            check(source.getInt() == length, "the stated size is wrong");
        } while (source.hasRemaining());
    }

    private void skipHeader(ByteBuffer source) throws IOException {
        int start = source.position();
        check(source.getShort() == MAGIC && source.get() == DEFLATE_METHOD, "the magic number is wrong");
        int flags = source.get();
        check((flags & RESERVED_FLAGS) == 0, "a reserved flag is set");
        take(source, TIME_AND_ORIGIN_BYTES);
        if ((flags & EXTRA_FLAG) != 0) {
            take(source, Short.toUnsignedInt(source.getShort()));
        }
        int unreadTexts = Integer.bitCount(flags & (NAME_FLAG | COMMENT_FLAG));
        while (unreadTexts > 0) {
            if (source.get() == 0) {
                unreadTexts--;
            }
        }
        if ((flags & HEADER_CHECKSUM_FLAG) != 0) {
            short expected = (short) checksum(source.array(), start, source.position() - start);
            check(source.getShort() == expected, "the header's checksum is wrong");
        }
    }

    private void inflateMember(ByteBuffer source, Scratch out) throws IOException {
        try {
            inflater.setInput(source);
            while (true) {
                out.advance(inflater.inflate(out.array(), out.size(), out.room()));
                if (inflater.finished()) {
                    return;
                }
                check(out.room() == 0 && source.hasRemaining(), "it is cut short");
                out.reserve(1);
            }
        } catch (DataFormatException e) {
            throw new IOException(e.getMessage(), e);
        } finally {
            inflater.reset(); // Also lets go of the source.
        }
    }

    private int checksum(byte[] bytes, int from, int length) {
        crc.reset();
        crc.update(bytes, from, length);
        return (int) crc.getValue();
    }

    @Override
    public void deflate(byte[] source, int length, Scratch out) throws IOException {
        try (OutputStream stream = new GZIPOutputStream(out, STREAM_BUFFER_BYTES)) {
            stream.write(source, 0, length);
        }
    }
}
