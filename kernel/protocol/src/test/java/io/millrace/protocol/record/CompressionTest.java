package io.millrace.protocol.record;

import static io.millrace.protocol.ErrorCode.INVALID_RECORD;
import static io.millrace.protocol.ErrorCode.MESSAGE_TOO_LARGE;
import static io.millrace.protocol.Wire.hex;
import static io.millrace.protocol.record.Batches.assertRefused;
import static io.millrace.protocol.record.Compression.GZIP;
import static io.millrace.protocol.record.Compression.LZ4;
import static io.millrace.protocol.record.Compression.SNAPPY;
import static io.millrace.protocol.record.Compression.ZSTD;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.EnumSource.Mode.EXCLUDE;

import com.github.luben.zstd.Zstd;
import io.millrace.protocol.Wire;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4FrameOutputStream;
import net.jpountz.lz4.LZ4FrameOutputStream.BLOCKSIZE;
import net.jpountz.lz4.LZ4FrameOutputStream.FLG;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.xerial.snappy.Snappy;

class CompressionTest {
    private static final int LIMIT = 1 << 20;
    private static final byte[] TEXT = "the same few words, ".repeat(10_000).getBytes(US_ASCII);

    @Test
    void p4ReadsRawSnappy() throws IOException {
        assertThat(inflate(SNAPPY, Snappy.compress(TEXT), LIMIT)).isEqualTo(TEXT);
        assertThat(inflate(SNAPPY, Snappy.compress(new byte[1]), LIMIT)).hasSize(1);
    }

    @Test
    void p4WritesSnappyFramingBigEndianAndLz4BlocksIndependent() {
        assertThat(deflate(SNAPPY, TEXT)).startsWith(hex("82534e4150505900 00000001 00000001"));
        assertThat(deflate(LZ4, TEXT)).startsWith(hex("04224d18 60 40"));
    }

    @ParameterizedTest
    @EnumSource
    void p4ReadsLz4WithEveryOptionAndBlockSize(BLOCKSIZE blockSize) throws IOException {
        var frame = new ByteArrayOutputStream();
        try (var stream = new LZ4FrameOutputStream(
                frame,
                blockSize,
                TEXT.length,
                FLG.Bits.BLOCK_INDEPENDENCE,
                FLG.Bits.BLOCK_CHECKSUM,
                FLG.Bits.CONTENT_SIZE,
                FLG.Bits.CONTENT_CHECKSUM)) {
            stream.write(TEXT);
        }
        byte[] bytes = frame.toByteArray();

        assertThat(inflate(LZ4, bytes, TEXT.length)).isEqualTo(TEXT);
        bytes[bytes.length - 1] ^= 1;
        assertRefused(INVALID_RECORD, () -> inflate(LZ4, bytes, LIMIT)).hasMessageContaining("checksum");
    }

    @Test
    void readsGzipWithEveryOptionalHeaderField() throws IOException {
        var member = new ByteArrayOutputStream();
        member.write(hex("1f8b 08 1e 00000000 00 03 0200 0000 6e00 6300"));
        var crc = new CRC32();
        crc.update(member.toByteArray());
        member.write(new byte[] {(byte) crc.getValue(), (byte) (crc.getValue() >> 8)});
        byte[] plain = deflate(GZIP, TEXT);
        member.write(plain, 10, plain.length - 10);

        assertThat(new GZIPInputStream(new ByteArrayInputStream(member.toByteArray())))
                .hasBinaryContent(TEXT);
        assertThat(inflate(GZIP, member.toByteArray(), LIMIT)).isEqualTo(TEXT);
    }

    @ParameterizedTest
    @EnumSource(names = {"GZIP", "ZSTD"})
    void w8ReadsAnyNumberOfFramesInARow(Compression codec) {
        String text = HexFormat.of().formatHex(deflate(codec, TEXT));
        String empty = HexFormat.of().formatHex(deflate(codec, new byte[0]));

        assertThat(inflate(codec, hex(text + empty.repeat(50_000) + text), LIMIT))
                .hasSize(2 * TEXT.length)
                .endsWith(TEXT);
    }

    @ParameterizedTest
    @EnumSource(mode = EXCLUDE, names = "NONE")
    void w8InflatesExactlyUpToTheLimit(Compression codec) {
        for (byte[] data :
                new byte[][] {TEXT, new byte[3 << 20], Wire.randomBytes(new Random(1), 70_000), new byte[1]}) {
            byte[] compressed = deflate(codec, data);

            assertThat(inflate(codec, compressed, data.length)).isEqualTo(data);
            assertRefused(MESSAGE_TOO_LARGE, () -> inflate(codec, compressed, data.length - 1));
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EXCLUDE, names = "NONE")
    void w8ABombNeverGetsMoreThanTheLimit(Compression codec) {
        Scratch bomb = holding(deflate(codec, new byte[16 << 20]));
        Scratch out = new Scratch(100_000);

        assertRefused(MESSAGE_TOO_LARGE, () -> codec.inflate(bomb, out)).hasMessageContaining("100000 bytes");
        assertThat(out.array().length).isLessThanOrEqualTo(100_000);
    }

    @ParameterizedTest
    @EnumSource(mode = EXCLUDE, names = "NONE")
    void w8DataThatIsCutShortOrRunsOnIsInvalid(Compression codec) {
        byte[] whole = deflate(codec, Arrays.copyOf(TEXT, 500));
        for (int length = 17; length < whole.length + 4; length++) {
            byte[] other = Arrays.copyOf(whole, length);
            if (length != whole.length) {
                assertRefused(INVALID_RECORD, () -> inflate(codec, other, LIMIT));
            }
        }
        assertThat(inflate(codec, whole, LIMIT)).hasSize(500);
    }

    @ParameterizedTest
    @CsvSource({
        "SNAPPY, 82534e4150505900 00000001 00000001 7fffffff 00, past its end",
        "SNAPPY, 82534e4150505900 00000001 00000001 ffffffff 00, past its end",
        "SNAPPY, ffffffff0f 00, invalid uncompressed length",
        "SNAPPY, 808020 00, invalid uncompressed length",
        "LZ4, 04224d18 40 40 c0 00000000, must be independent",
        "LZ4, 04224d18 60 40 82 ffffff7f, larger than the frame allows",
        "ZSTD, 28b52ffd 00 89 010000, window is larger"
    })
    void w8AnImpossibleLengthIsRefusedBeforeAllocating(Compression codec, String data, String cause) {
        Scratch out = new Scratch();

        assertRefused(INVALID_RECORD, () -> codec.inflate(holding(hex(data)), out))
                .hasMessageContaining(cause);
        assertThat(out.array()).isEmpty();
    }

    @Test
    void w8ALargeZstdWindowCostsNoMemory() {
        assertThat(inflate(ZSTD, hex("28b52ffd 00 88 090000 61"), 1)).containsExactly('a');
        assertThat(inflate(ZSTD, Zstd.compress(TEXT, 19), TEXT.length)).isEqualTo(TEXT);
    }

    @Test
    void onlyAModestScratchIsKept() {
        Scratch scratch = holding(new byte[Scratch.MAX_KEPT_BYTES]);
        scratch.clear();
        assertThat(scratch.room()).isEqualTo(Scratch.MAX_KEPT_BYTES);

        scratch.reserve(Scratch.MAX_KEPT_BYTES + 1);
        byte[] oversized = scratch.array();
        scratch.clear();
        assertThat(scratch.room()).isZero();

        scratch.reserve(Scratch.MAX_KEPT_BYTES + 1);
        assertThat(scratch.array())
                .as("reused while the collector has not taken it")
                .isSameAs(oversized);
    }

    private static byte[] inflate(Compression codec, byte[] compressed, int limit) {
        Scratch out = new Scratch(limit);
        codec.inflate(holding(compressed), out);
        return Arrays.copyOf(out.array(), out.size());
    }

    private static byte[] deflate(Compression codec, byte[] data) {
        Scratch out = new Scratch();
        codec.deflate(holding(data), out);
        return Arrays.copyOf(out.array(), out.size());
    }

    private static Scratch holding(byte[] bytes) {
        Scratch scratch = new Scratch();
        scratch.write(ByteBuffer.wrap(bytes), 0, bytes.length);
        return scratch;
    }
}
