package io.millrace.plugin.partitioners;

import io.millrace.spi.partitioner.Partitioner;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Gives each key the partition that librdkafka gives it by default. As there, an empty key counts as none. Immutable. */
public final class Crc32Partitioner implements Partitioner {
    @Override
    public int partition(String topic, @Nullable ByteBuffer key, int partitionCount) {
        if (key == null || !key.hasRemaining()) {
            return ANY;
        }
        var checksum = new CRC32();
        checksum.update(key);
        return (int) (checksum.getValue() % partitionCount);
    }
}
