package io.millrace.protocol;

import io.netty.buffer.ByteBuf;

/**
 * The readable bytes of a buffer, as records.
 *
 * @param bytes not retained: in a message that was read, it is valid only until the frame is released
 */
public record BufferRecords(ByteBuf bytes) implements Records {
    @Override
    public int sizeInBytes() {
        return bytes.readableBytes();
    }

    @Override
    public void writeTo(WireWriter out) {
        if (bytes.isReadable()) {
            out.buffer().writeBytes(bytes, bytes.readerIndex(), bytes.readableBytes());
        }
    }
}
