package io.millrace.protocol;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;

/** The stored form of a data message: a 16-bit version, then the message in that version. */
public final class StoredData {
    private StoredData() {}

    public static byte[] encode(Message message, short version) {
        ByteBuf buffer = Unpooled.buffer();
        try {
            WireWriter out = new WireWriter(buffer);
            out.writeInt16(version);
            message.write(out, version);
            return ByteBufUtil.getBytes(buffer);
        } finally {
            buffer.release();
        }
    }

    /**
     * Call it like {@code decode(bytes, Topic.HIGHEST_VERSION, Topic::read)}.
     *
     * @throws NewerFormatException if the data's version is above {@code highestVersion}
     * @throws MalformedMessageException if the data is damaged
     */
    public static <M extends Message> M decode(byte[] bytes, short highestVersion, Message.Reader<M> reader) {
        // Whatever could be stored must load again, so only its size bounds the elements.
        WireReader in = new WireReader(Unpooled.wrappedBuffer(bytes), Integer.MAX_VALUE);
        short version = in.readInt16();
        if (version > highestVersion) {
            throw new NewerFormatException(version, highestVersion);
        }
        return reader.read(in, version);
    }
}
