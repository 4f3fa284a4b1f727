package io.millrace.broker.api.records;

import io.millrace.broker.log.segment.FileLease;
import io.millrace.broker.log.segment.Slice;
import io.millrace.broker.log.segment.SliceSink;
import io.millrace.protocol.Records;
import io.millrace.protocol.WireWriter;
import io.netty.buffer.ByteBuf;
import io.netty.channel.DefaultFileRegion;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Puts a slice of a log into a response: by {@code sendfile} if that pays, else by copying. */
record SliceRecords(Slice slice) implements Records {
    /** Below this, a copy costs less than the extra system calls and packets. */
    private static final int MIN_SENDFILE_BYTES = 16 << 10;

    @Override
    public int sizeInBytes() {
        return slice.sizeInBytes();
    }

    /** The most memory that sending a slice will take. */
    static int copiedBytes(Slice slice) {
        return slice.sizeInBytes() < MIN_SENDFILE_BYTES ? slice.sizeInBytes() : slice.unwrittenBytes();
    }

    @Override
    public void writeTo(WireWriter out) {
        try {
            if (sizeInBytes() < MIN_SENDFILE_BYTES) {
                slice.copyTo(out.buffer());
            } else {
                slice.transferTo(new Splicer(out));
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot send records, which may just have been deleted: " + e, e);
        }
    }

    private record Splicer(WireWriter out) implements SliceSink {
        @Override
        public void accept(FileLease file, int position, int length) {
            out.splice(new LeasedRegion(file, position, length), length);
        }

        @Override
        public void accept(ByteBuf bytes) {
            out.splice(bytes, bytes.readableBytes());
        }
    }

    /** Netty's own region would close the file, which others share. */
    private static final class LeasedRegion extends DefaultFileRegion {
        private final FileLease lease;

        LeasedRegion(FileLease lease, int position, int length) {
            super(lease.file().channel(), position, length);
            this.lease = lease;
        }

        @Override
        protected void deallocate() {
            lease.close();
        }
    }
}
