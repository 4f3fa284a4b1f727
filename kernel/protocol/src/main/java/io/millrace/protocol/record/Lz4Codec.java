package io.millrace.protocol.record;

import static io.millrace.protocol.record.Codec.check;
import static io.millrace.protocol.record.Codec.take;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4FrameOutputStream;
import net.jpountz.lz4.LZ4SafeDecompressor;
import net.jpountz.xxhash.XXHash32;
import net.jpountz.xxhash.XXHashFactory;

/** One LZ4 frame. Its blocks must be independent, because Kafka's Java consumer can read no others. */
@SuppressWarnings("ByteBufferBackingArray") // See Codec.inflate.
final class Lz4Codec implements Codec {
    private static final int MAGIC = 0x184d2204;
    private static final int CONTENT_CHECKSUM_FLAG = 0x04;
    private static final int CONTENT_SIZE_FLAG = 0x08;
    private static final int BLOCK_CHECKSUM_FLAG = 0x10;
    private static final int INDEPENDENT_BLOCKS_FLAG = 0x20;
    /** The version, a reserved bit and the dictionary flag. */
    private static final int FIXED_FLAGS_MASK = 0xc3;

    private static final int FIXED_FLAGS = 0x40;
    private static final int BLOCK_SIZE_MASK = 0x30;
    private static final int SMALLEST_BLOCK_SIZE_CODE = 0x40;
    private static final int SMALLEST_BLOCK_BYTES = 64 << 10;
    private static final long MAX_RATIO = 255;

    private final LZ4SafeDecompressor decompressor =
            LZ4Factory.fastestInstance().safeDecompressor();
    private final XXHash32 hash = XXHashFactory.fastestInstance().hash32();

    @Override
    public void inflate(ByteBuffer source, Scratch out) throws IOException {
        source.order(ByteOrder.LITTLE_ENDIAN);
        check(source.getInt() == MAGIC, "the magic number is wrong");
        int descriptorStart = source.position();
        int flags = source.get();
        check((flags & FIXED_FLAGS_MASK) == FIXED_FLAGS, "the frame has an unknown version or needs a dictionary");
        check((flags & INDEPENDENT_BLOCKS_FLAG) != 0, "the blocks are linked, and must be independent");
        int maxBlockBytes = maxBlockBytes(source.get());
        boolean statesSize = (flags & CONTENT_SIZE_FLAG) != 0;
        long statedSize = statesSize ? source.getLong() : 0;
        int descriptorHash = hash.hash(source.array(), descriptorStart, source.position() - descriptorStart, 0);
        check(source.get() == (byte) (descriptorHash >> 8), "the header's checksum is wrong");

        int start = out.size();
        for (int blockHeader = source.getInt(); blockHeader != 0; blockHeader = source.getInt()) {
            int length = blockHeader & Integer.MAX_VALUE;
            check(length <= maxBlockBytes, "a block is larger than the frame allows");
            int from = take(source, length);
            if ((flags & BLOCK_CHECKSUM_FLAG) != 0) {
                check(source.getInt() == hash.hash(source.array(), from, length, 0), "a block's checksum is wrong");
            }
            if (blockHeader < 0) { // The top bit marks a block that is stored as it is.
                out.write(source.array(), from, length);
            } else {
                inflateBlock(source.array(), from, length, maxBlockBytes, out);
            }
        }
        int size = out.size() - start;
        check(!statesSize || statedSize == size, "the stated size is wrong");
        if ((flags & CONTENT_CHECKSUM_FLAG) != 0) {
            check(source.getInt() == hash.hash(out.array(), start, size, 0), "the checksum is wrong");
        }
        check(!source.hasRemaining(), "bytes follow the frame");
    }

    private static int maxBlockBytes(int code) throws IOException {
        check((code & ~BLOCK_SIZE_MASK) == SMALLEST_BLOCK_SIZE_CODE, "the block size is unknown");
        int steps = (code & BLOCK_SIZE_MASK) >> 4;
        return SMALLEST_BLOCK_BYTES << (2 * steps);
    }

    private void inflateBlock(byte[] source, int from, int length, int maxBlockBytes, Scratch out) throws IOException {
        int mostPossible = (int) Math.min(maxBlockBytes, MAX_RATIO * length);
        int room = Math.min(mostPossible, out.allowance());
        out.reserve(room);
        try {
            out.advance(decompressor.decompress(source, from, length, out.array(), out.size(), room));
        } catch (LZ4Exception e) {
            // The library does not tell a damaged block from one that needs more room.
            if (room < mostPossible) {
                throw out.overLimit();
            }
            throw new IOException("a block is damaged", e);
        }
    }

    @Override
    public void deflate(byte[] source, int length, Scratch out) throws IOException {
        try (OutputStream stream = new LZ4FrameOutputStream(
                out, LZ4FrameOutputStream.BLOCKSIZE.SIZE_64KB, LZ4FrameOutputStream.FLG.Bits.BLOCK_INDEPENDENCE)) {
            stream.write(source, 0, length);
        }
    }
}
