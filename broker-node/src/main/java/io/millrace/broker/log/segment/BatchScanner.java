package io.millrace.broker.log.segment;

import io.millrace.protocol.record.BatchView;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;

/** Walks the batches between two places in a segment, checking what it reads. For one thread. */
public final class BatchScanner implements AutoCloseable {
    private final SegmentFile file;
    private final Landmark end;
    private final ByteBuf window;
    private final BatchView batch = new BatchView();
    private int readAheadBytes;
    private ByteBuffer windowBytes = ByteBuffer.allocate(0);
    private int windowAt;
    private Landmark at;
    private Landmark next;

    BatchScanner(SegmentFile file, ByteBufAllocator allocator, Landmark from, Landmark end, int readAheadBytes) {
        this.file = file;
        this.end = end;
        this.readAheadBytes = readAheadBytes;
        this.window = allocator.directBuffer(Math.min(readAheadBytes, end.position() - from.position()));
        this.at = from;
        this.next = from;
    }

    /** Moves to the next batch, if there is one. */
    public boolean advance() throws IOException {
        at = next;
        if (at.position() >= end.position()) {
            return false;
        }
        load(BatchView.HEADER_BYTES);
        // The checksum covers neither the length nor the base offset.
        if (batch.sizeInBytes() < BatchView.HEADER_BYTES || batch.sizeInBytes() > end.position() - at.position()) {
            throw corrupt("a batch has an impossible length");
        }
        boolean follows = file.mayHaveGaps() ? batch.baseOffset() >= at.offset() : batch.baseOffset() == at.offset();
        boolean fits = batch.lastOffset() >= batch.baseOffset() && batch.lastOffset() < end.offset();
        if (!follows || !fits || batch.magic() != BatchView.MAGIC) {
            throw corrupt("a batch has a wrong header");
        }
        next = at.after(batch);
        return true;
    }

    /** Where the current batch begins; after the last, the end. */
    Landmark at() {
        return at;
    }

    /** Where the current batch ends. */
    Landmark next() {
        return next;
    }

    /** The current batch, of which only the header may be used. */
    public BatchView header() {
        return batch;
    }

    /** The current batch, read in full and checked. */
    public BatchView whole() throws IOException {
        load(batch.sizeInBytes());
        if (!batch.hasValidChecksum()) {
            throw corrupt("a batch has a wrong checksum");
        }
        return batch;
    }

    private void load(int length) throws IOException {
        if (at.position() + (long) length > windowAt + (long) windowBytes.limit()) {
            int left = end.position() - at.position();
            if (length > left) {
                throw corrupt("a batch is cut short");
            }
            fill(length, Math.min(left, Math.max(length, readAheadBytes)));
        }
        batch.wrap(windowBytes, at.position() - windowAt);
    }

    private void fill(int needed, int wanted) throws IOException {
        try {
            file.read(at.position(), wanted, window.clear().ensureWritable(wanted));
            windowBytes = window.nioBuffer();
            windowAt = at.position();
        } catch (NoSuchFileException e) {
            throw corrupt("the file is missing");
        } catch (EOFException e) {
            if (wanted == needed) {
                throw corrupt("the file is cut short");
            }
            readAheadBytes = 0; // The batches before the cut are still good.
            fill(needed, needed);
        }
    }

    private CorruptLogException corrupt(String fault) {
        return new CorruptLogException(file.path(), at, fault);
    }

    @Override
    public void close() {
        window.release();
    }
}
