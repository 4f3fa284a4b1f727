package io.millrace.protocol;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;

/** Moves between messages, bytes and hex. Spaces in hex are for the reader. */
public final class Wire {
    private static final byte[] EDGE_BYTES = {0, 1, 0x7f, (byte) 0x80, (byte) 0xff};

    private Wire() {}

    public static byte[] encode(Message message, int version) {
        ByteBuf buffer = Unpooled.buffer();
        message.write(new WireWriter(buffer), (short) version);
        return ByteBufUtil.getBytes(buffer);
    }

    public static <M extends Message> M decode(Message.Reader<M> reader, int version, byte[] bytes) {
        return reader.read(new WireReader(Unpooled.wrappedBuffer(bytes)), (short) version);
    }

    public static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits.replace(" ", ""));
    }

    public static byte[] randomBytes(Random random, int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    /** Returns a copy with a few runs of bytes overwritten at or after an index, and sometimes cut short. */
    public static byte[] mutate(byte[] original, int from, Random random) {
        byte[] bytes = original.clone();
        for (int left = random.nextInt(1, 4); left > 0; left--) {
            int start = random.nextInt(from, bytes.length);
            int end = Math.min(bytes.length, start + (random.nextBoolean() ? 1 : random.nextInt(1, 12)));
            byte value = random.nextBoolean() ? EDGE_BYTES[random.nextInt(EDGE_BYTES.length)] : (byte) random.nextInt();
            Arrays.fill(bytes, start, end, value);
        }
        return random.nextInt(8) == 0 ? Arrays.copyOf(bytes, random.nextInt(from, bytes.length)) : bytes;
    }
}
