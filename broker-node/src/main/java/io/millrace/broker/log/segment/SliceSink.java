package io.millrace.broker.log.segment;

import io.netty.buffer.ByteBuf;

/** Takes the pieces of a {@link Slice} in order, and releases each when it is done with it. */
public interface SliceSink {
    void accept(FileLease file, int position, int length);

    void accept(ByteBuf bytes);
}
