package io.millrace.broker.log.segment;

import io.millrace.spi.disk.Disk;
import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A segment's bytes: a file, followed by chunks in memory that {@link WriteBehind} has yet to write. This object's lock
 * guards the chunks and is never held during I/O, so appends do not wait for the disk.
 */
final class SegmentFile {
    private final SegmentStorage storage;
    private final WriteBehind writeBehind;
    private final Path path;
    private final boolean mayHaveGaps;
    private final Object writeLock = new Object();

    private final ArrayDeque<ByteBuf> chunks = new ArrayDeque<>(2);
    private @Nullable ByteBuf filling;
    private int sizeAtLastFullWrite;
    private boolean fillsWholeChunks;
    private boolean discarded;
    private int writtenSize;
    private int size;

    SegmentFile(SegmentStorage storage, Path path, int size, boolean mayHaveGaps) {
        this.mayHaveGaps = mayHaveGaps;
        this.storage = storage;
        this.writeBehind = storage.writeBehind;
        this.path = path;
        this.writtenSize = size;
        this.size = size;
        this.sizeAtLastFullWrite = size;
    }

    Path path() {
        return path;
    }

    /** Whether a batch may begin above the offset at which the one before it ended. */
    boolean mayHaveGaps() {
        return mayHaveGaps;
    }

    synchronized void append(ByteBuffer bytes, int start, int length) {
        for (int done = 0; done < length; ) {
            ByteBuf chunk = filling != null ? filling : beginChunk(length - done);
            int count = Math.min(length - done, chunk.maxWritableBytes());
            int capacity = chunk.capacity();
            chunk.writeBytes(bytes.slice(start + done, count));
            done += count;
            size += count;
            if (chunk.capacity() != capacity) {
                writeBehind.onHeldBytesChanged(chunk.capacity() - capacity);
            }
            if (chunk.maxWritableBytes() == 0) {
                filling = null;
                fillsWholeChunks = true;
                writeBehind.onChunkFull(this);
            }
        }
    }

    /** A chunk ends on a multiple of the chunk size. It starts small unless this segment is known to be busy. */
    private ByteBuf beginChunk(int neededBytes) {
        int room = writeBehind.chunkBytes() - size % writeBehind.chunkBytes();
        ByteBuf chunk = storage.allocator.directBuffer(fillsWholeChunks ? room : Math.min(room, neededBytes), room);
        if (chunks.isEmpty()) {
            writeBehind.onHolding(this);
        }
        chunks.add(chunk);
        filling = chunk;
        writeBehind.onHeldBytesChanged(chunk.capacity());
        return chunk;
    }

    /** Appends these bytes, wherever they are now, to a buffer that has room for them. */
    void read(int position, int length, ByteBuf into) throws IOException {
        int at = into.writerIndex();
        int inFile;
        synchronized (this) {
            inFile = bytesInFile(position, length);
            copyChunks(position + inFile, length - inFile, into, at + inFile);
        }
        if (inFile > 0) {
            try (FileLease lease = storage.openFiles.lease(path, Disk.Mode.EXISTING)) {
                lease.file().read(into.nioBuffer(at, inFile), position);
            }
        }
        into.writerIndex(at + length);
    }

    /** Hands over what is in the file without reading it, and a copy of the rest. */
    void transfer(int position, int length, SliceSink sink) throws IOException {
        int inFile = bytesInFile(position, length);
        if (inFile > 0) {
            sink.accept(storage.openFiles.lease(path, Disk.Mode.EXISTING), position, inFile);
        }
        if (inFile < length) {
            ByteBuf rest = storage.allocator.directBuffer(length - inFile);
            try {
                read(position + inFile, length - inFile, rest);
                sink.accept(rest.retain());
            } finally {
                rest.release();
            }
        }
    }

    synchronized int unwrittenBytesBelow(int position) {
        return Math.max(0, position - writtenSize);
    }

    private synchronized int bytesInFile(int position, int length) throws NoSuchFileException {
        if (discarded) {
            throw new NoSuchFileException(path.toString());
        }
        return Math.max(0, Math.min(length, writtenSize - position));
    }

    private void copyChunks(int position, int length, ByteBuf into, int intoIndex) {
        int chunkAt = writtenSize;
        for (ByteBuf chunk : chunks) {
            int from = Math.max(position, chunkAt);
            int to = Math.min(position + length, chunkAt + chunk.writerIndex());
            if (from < to) {
                into.setBytes(intoIndex + from - position, chunk, from - chunkAt, to - from);
            }
            chunkAt += chunk.writerIndex();
        }
    }

    void writeAll() throws IOException {
        synchronized (this) {
            filling = null;
            fillsWholeChunks = size - sizeAtLastFullWrite >= 2 * writeBehind.chunkBytes();
            sizeAtLastFullWrite = size;
        }
        writeFullChunks();
    }

    /** Writes the chunks that are closed to appends at this moment. */
    void writeFullChunks() throws IOException {
        synchronized (writeLock) {
            ByteBuf[] full;
            int position;
            synchronized (this) {
                full = Arrays.copyOf(chunks.toArray(new ByteBuf[0]), chunks.size() - (filling == null ? 0 : 1));
                position = writtenSize;
            }
            if (full.length == 0) {
                return;
            }
            if (position == 0) {
                storage.disk.createFolder(path.resolveSibling(""));
            }
            try (FileLease lease = storage.openFiles.lease(path, Disk.Mode.CREATE)) {
                for (ByteBuf chunk : full) {
                    lease.file().write(chunk.nioBuffer(), position);
                    position += chunk.writerIndex();
                    dropFirstChunk();
                }
            }
        }
    }

    private synchronized void dropFirstChunk() {
        ByteBuf chunk = chunks.remove();
        writtenSize += chunk.writerIndex();
        writeBehind.onHeldBytesChanged(-chunk.capacity());
        chunk.release();
        if (chunks.isEmpty()) {
            writeBehind.onEmptied(this);
        }
    }

    /** Drops the chunks unwritten. Later reads fail, and nothing writes the file again. */
    void discard() {
        synchronized (writeLock) {
            synchronized (this) {
                discarded = true;
                filling = null;
                while (!chunks.isEmpty()) {
                    dropFirstChunk();
                }
            }
        }
    }
}
