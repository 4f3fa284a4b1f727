package io.millrace.broker.cleanup.compaction;

import io.millrace.spi.disk.Disk;
import io.millrace.spi.disk.DiskFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.zip.CRC32C;

/**
 * {@link Entries} that did not fit in memory, written once and read once in the same order. Records are deleted on
 * their word, so each block of them has a checksum. For one thread.
 */
final class SpillFile implements Closeable {
    private static final int BLOCK_BYTES = 64 << 10;
    private static final int BLOCK_HEADER_BYTES = 8;

    /** Takes entries, each valid only during the call. */
    interface Reader {
        void accept(byte[] bytes, int at) throws IOException;
    }

    private final Disk disk;
    private final Path path;
    private final DiskFile file;
    private final Consumer<SpillFile> onClose;
    private byte[] block = new byte[BLOCK_BYTES];
    private int blockEnd = BLOCK_HEADER_BYTES;
    private long size;

    SpillFile(Disk disk, Path path, Consumer<SpillFile> onClose) throws IOException {
        this.disk = disk;
        this.path = path;
        this.file = disk.open(path, Disk.Mode.CREATE);
        this.onClose = onClose;
    }

    void add(byte[] bytes, int at) throws IOException {
        int length = Entries.size(bytes, at);
        if (length > block.length - blockEnd) {
            writeBlock();
            if (block.length != BLOCK_BYTES || length > BLOCK_BYTES - BLOCK_HEADER_BYTES) {
                block = new byte[Math.max(BLOCK_BYTES, BLOCK_HEADER_BYTES + length)];
            }
        }
        System.arraycopy(bytes, at, block, blockEnd, length);
        blockEnd += length;
        if (blockEnd > BLOCK_BYTES) {
            finishWriting(); // So that many files never each hold a huge key.
        }
    }

    /** Writes what is buffered, and lets go of the buffer. */
    void finishWriting() throws IOException {
        writeBlock();
        block = new byte[BLOCK_HEADER_BYTES];
    }

    private void writeBlock() throws IOException {
        if (blockEnd > BLOCK_HEADER_BYTES) {
            file.write(ByteBuffer.wrap(block, 0, blockEnd).putInt(0, blockEnd).putInt(4, checksum()), size);
            size += blockEnd;
            blockEnd = BLOCK_HEADER_BYTES;
        }
    }

    /** Reads all entries, and deletes the file. */
    void drain(Reader reader) throws IOException {
        writeBlock();
        for (long position = 0; position < size; position += blockEnd) {
            readBlock(position);
            for (int at = BLOCK_HEADER_BYTES; at < blockEnd; at += Entries.size(block, at)) {
                reader.accept(block, at);
            }
        }
        close();
    }

    private void readBlock(long position) throws IOException {
        ByteBuffer header = ByteBuffer.allocate(BLOCK_HEADER_BYTES);
        file.read(header, position);
        blockEnd = header.getInt(0);
        if (blockEnd > BLOCK_HEADER_BYTES && blockEnd <= size - position) {
            if (block.length < blockEnd) {
                block = new byte[Math.max(BLOCK_BYTES, blockEnd)];
            }
            file.read(ByteBuffer.wrap(block, 0, blockEnd), position);
            if (header.getInt(4) == checksum()) {
                return;
            }
        }
        throw new IOException(path + " does not hold what was written to it");
    }

    private int checksum() {
        var crc = new CRC32C();
        crc.update(block, BLOCK_HEADER_BYTES, blockEnd - BLOCK_HEADER_BYTES);
        return (int) crc.getValue();
    }

    @Override
    public void close() throws IOException {
        onClose.accept(this);
        block = new byte[0];
        file.close();
        disk.delete(path);
    }
}
