package io.millrace.broker.log.segment;

import io.netty.buffer.ByteBuf;
import java.io.IOException;

/** Whole batches in one segment. It holds no memory or file until it is read. */
public final class Slice {
    private final SegmentFile file;
    private final Landmark from;
    private final Landmark to;

    Slice(SegmentFile file, Landmark from, Landmark to) {
        this.file = file;
        this.from = from;
        this.to = to;
    }

    public int sizeInBytes() {
        return to.position() - from.position();
    }

    /** The offset after the last batch. */
    public long endOffset() {
        return to.offset();
    }

    /** How much of it is not in the file yet. */
    public int unwrittenBytes() {
        return Math.min(sizeInBytes(), file.unwrittenBytesBelow(to.position()));
    }

    public void copyTo(ByteBuf buffer) throws IOException {
        file.read(from.position(), sizeInBytes(), buffer.ensureWritable(sizeInBytes()));
    }

    public void transferTo(SliceSink sink) throws IOException {
        file.transfer(from.position(), sizeInBytes(), sink);
    }
}
