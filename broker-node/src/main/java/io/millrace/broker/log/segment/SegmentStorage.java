package io.millrace.broker.log.segment;

import io.millrace.spi.disk.Disk;
import io.netty.buffer.ByteBufAllocator;

/** What all the segments of a node share. */
public final class SegmentStorage implements AutoCloseable {
    final Disk disk;
    final ByteBufAllocator allocator;
    final WriteBehind writeBehind;
    final OpenFiles openFiles;

    public SegmentStorage(Disk disk, ByteBufAllocator allocator, WriteBehind writeBehind, int maxOpenFiles) {
        this.disk = disk;
        this.allocator = allocator;
        this.writeBehind = writeBehind;
        this.openFiles = new OpenFiles(disk, maxOpenFiles);
    }

    /** Frees memory and files. Whatever was not written yet is left to the journal. */
    @Override
    public void close() {
        writeBehind.discardAll();
        openFiles.closeAll();
    }
}
