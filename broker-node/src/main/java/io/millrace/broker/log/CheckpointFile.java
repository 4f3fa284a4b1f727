package io.millrace.broker.log;

import io.millrace.broker.stored.Checkpoint;
import io.millrace.protocol.NewerFormatException;
import io.millrace.protocol.StoredData;
import io.millrace.spi.disk.Disk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/** Stores a checkpoint behind its version, followed by a CRC-32C of both. */
record CheckpointFile(Disk disk, Path path) {
    boolean exists() {
        return disk.exists(path);
    }

    Checkpoint read() throws IOException {
        ByteBuffer contents = disk.readAll(path);
        byte[] encoded = new byte[Math.max(0, contents.limit() - Integer.BYTES)];
        if (encoded.length == 0 || contents.get(encoded).getInt() != checksum(encoded)) {
            throw new IOException(path + " is damaged. Nothing was changed. Restore the data folder.");
        }
        try {
            return StoredData.decode(encoded, Checkpoint.HIGHEST_VERSION, Checkpoint::read);
        } catch (NewerFormatException e) {
            throw new IOException(path + ": " + e.getMessage(), e);
        }
    }

    void write(Checkpoint checkpoint) throws IOException {
        byte[] encoded = StoredData.encode(checkpoint, Checkpoint.HIGHEST_VERSION);
        ByteBuffer contents =
                ByteBuffer.allocate(encoded.length + Integer.BYTES).put(encoded).putInt(checksum(encoded));
        disk.replaceDurably(path, contents.flip());
    }

    private static int checksum(byte[] bytes) {
        var crc = new CRC32C();
        crc.update(bytes);
        return (int) crc.getValue();
    }
}
