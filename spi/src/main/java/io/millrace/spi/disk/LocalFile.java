package io.millrace.spi.disk;

import java.io.EOFException;
import java.io.IOException;
import java.io.SyncFailedException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

record LocalFile(Path path, FileChannel channel) implements DiskFile {
    @Override
    public void read(ByteBuffer into, long position) throws IOException {
        long at = position;
        while (into.hasRemaining()) {
            int count = channel.read(into, at);
            if (count < 0) {
                throw new EOFException("%s ends before byte %d".formatted(path, at + into.remaining()));
            }
            at += count;
        }
    }

    @Override
    public void write(ByteBuffer from, long position) throws IOException {
        long at = position;
        while (from.hasRemaining()) {
            at += channel.write(from, at);
        }
    }

    @Override
    public long size() throws IOException {
        return channel.size();
    }

    @Override
    public void truncate(long size) throws IOException {
        channel.truncate(size);
    }

    @Override
    public void sync() throws SyncFailedException {
        try {
            channel.force(false);
        } catch (IOException e) {
            var failure = new SyncFailedException("cannot sync %s: %s".formatted(path, e.getMessage()));
            failure.initCause(e);
            throw failure;
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
