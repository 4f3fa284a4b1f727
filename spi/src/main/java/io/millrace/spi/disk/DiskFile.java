package io.millrace.spi.disk;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/**
 * An open file. Thread-safe, but never interrupt a thread that is using one: that closes it for all. Until {@link
 * #sync} returns, a power cut may keep any part of a write and lose the rest.
 */
public interface DiskFile extends Closeable {
    /** Fills the buffer, or throws {@code EOFException} if the file ends first. */
    void read(ByteBuffer into, long position) throws IOException;

    /** Writes all that remains in the buffer. After a failure, any part of it may have been written. */
    void write(ByteBuffer from, long position) throws IOException;

    long size() throws IOException;

    /** Cuts the file to this size, if it is longer. */
    void truncate(long size) throws IOException;

    /**
     * Makes the contents and size durable.
     *
     * @throws java.io.SyncFailedException if that failed. The writes may be gone though reads still show them, and a
     *     later sync that succeeds proves nothing.
     */
    void sync() throws IOException;

    /** The channel to hand to {@code sendfile}. Closed with this file. */
    FileChannel channel();
}
