package io.millrace.protocol.record;

import static io.millrace.protocol.record.Codec.check;
import static io.millrace.protocol.record.Codec.take;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** RFC 8878. A frame is inflated in one call, with the output as its window, so no window is ever allocated. */
@SuppressWarnings("ByteBufferBackingArray") // See Codec.inflate.
final class ZstdCodec implements Codec {
    private static final int MAGIC = 0xfd2fb528;
    private static final int SINGLE_SEGMENT_FLAG = 0x20;
    /** Stands for 128 MiB. Consumers that inflate by streaming refuse a larger window. */
    private static final int MAX_WINDOW_DESCRIPTOR = 17 << 3;

    private static final long GUESSED_RATIO = 8;

    private final ZstdDecompressCtx decompressor = new ZstdDecompressCtx();
    private final ZstdCompressCtx compressor = new ZstdCompressCtx();

    @Override
    public void inflate(ByteBuffer source, Scratch out) throws IOException {
        source.order(ByteOrder.LITTLE_ENDIAN);
        try {
            do {
                checkFrameHeader(source);
                int length = (int) Zstd.findFrameCompressedSize(source.array(), source.position(), source.remaining());
                inflateFrame(source.array(), take(source, length), length, out);
            } while (source.hasRemaining());
        } catch (ZstdException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private static void checkFrameHeader(ByteBuffer source) throws IOException {
        int start = source.position();
        check(source.getInt() == MAGIC, "the magic number is wrong");
        if ((source.get() & SINGLE_SEGMENT_FLAG) == 0) {
            check(Byte.toUnsignedInt(source.get()) <= MAX_WINDOW_DESCRIPTOR, "the window is larger than 128 MiB");
        }
        source.position(start);
    }

    /** Java producers do not state the size, so this guesses. The room doubles with each try, and is then kept. */
    private void inflateFrame(byte[] source, int from, int length, Scratch out) {
        if (out.room() == 0) {
            out.reserve(Math.min(GUESSED_RATIO * length, out.allowance()));
        }
        while (true) {
            try {
                out.advance(
                        decompressor.decompressByteArray(out.array(), out.size(), out.room(), source, from, length));
                return;
            } catch (ZstdException e) {
                if (e.getErrorCode() != Zstd.errDstSizeTooSmall()) {
                    throw e;
                }
                out.reserve(out.room() + 1L);
            }
        }
    }

    @Override
    public void deflate(byte[] source, int length, Scratch out) {
        out.reserve(Zstd.compressBound(length));
        out.advance(compressor.compressByteArray(out.array(), out.size(), out.room(), source, 0, length));
    }
}
