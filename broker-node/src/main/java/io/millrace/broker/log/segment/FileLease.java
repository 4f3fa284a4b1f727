package io.millrace.broker.log.segment;

import io.millrace.spi.disk.DiskFile;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A shared open file, which closes when the last of its holders has closed it. */
public final class FileLease implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(FileLease.class);

    private final DiskFile file;
    private final AtomicInteger holders = new AtomicInteger(1);

    FileLease(DiskFile file) {
        this.file = file;
    }

    public DiskFile file() {
        return file;
    }

    FileLease share() {
        holders.incrementAndGet();
        return this;
    }

    @Override
    public void close() {
        if (holders.decrementAndGet() == 0) {
            try {
                file.close();
            } catch (IOException e) {
                // Only a sync vouches for data, so nothing depends on this.
                LOG.warn("Cannot close a file: {}", e.getMessage());
            }
        }
    }
}
